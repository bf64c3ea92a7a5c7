// The whole Plotly figure that a chart shows at rest.
import { hidden } from "./frame.js";
import { notation } from "./language.js";
/** @import { Frame } from "./frame.js" */

/** Plotly reads tags and entities in text. @type {(text: string) => string} */
const escaped = (text) => text.replace(/[&<>]/g, (c) => `&#${c.charCodeAt(0)};`);

/**
 * Turns a role, or "role/opacity", into the theme's colour.
 * @type {(element: HTMLElement) => (role: string) => string}
 */
export function palette(element) {
  const style = getComputedStyle(element);
  return (role) => {
    const [name, opacity = "1"] = role.split("/");
    return `rgba(${style.getPropertyValue(`--${name}`).trim()},${opacity})`;
  };
}

/** @type {(drawn: Drawn, colour: (role: string) => string, scale: number, labelSize?: number) => Record<string, any>} */
export function trace({ mark, x, y, name, text, stale }, colour, scale, labelSize) {
  const { line, marker, fillcolor, mode, textfont } = mark.trace;
  return {
    ...mark.trace,
    type: "scatter",
    x,
    y,
    text: text.map(escaped),
    meta: text, // unescaped, for the sketch
    name: escaped(name),
    showlegend: Boolean(name),
    cliponaxis: mode !== "text",
    opacity: stale ? 0.25 : 1,
    hoverinfo: mode !== "markers" ? "skip" : text.length ? "text" : "x+y",
    ...(line && { line: { ...line, color: colour(line.color), width: line.width * scale, simplify: false } }),
    ...(marker && {
      marker: {
        ...marker,
        color: colour(marker.color),
        size: marker.size * scale,
        line: { color: colour("paper"), width: marker.size > 6 ? 1 : 0 },
      },
    }),
    ...(fillcolor && { fillcolor: colour(fillcolor) }),
    ...(textfont && { textfont: { color: colour(textfont.color), size: labelSize, weight: textfont.color === "ink" ? 400 : 700 } }),
  };
}

/** @type {(chart: Chart, titles: string[], frame: Frame, colour: (role: string) => string, family: string) => Record<string, any>} */
export function layout(chart, titles, frame, colour, family) {
  const { width, height, font } = frame.size;
  const [xaxis, yaxis] = [chart.x, chart.y].map((axis, i) => ({
    type: "linear",
    range: [...frame.ranges[i]],
    title: { text: escaped(titles[i]), standoff: font * (i ? 0.6 : 0.3), font: { size: font } },
    visible: !hidden(axis),
    fixedrange: true,
    showgrid: !axis.whole && !axis.ticks,
    zeroline: !axis.whole && !axis.ticks,
    gridcolor: colour("ink/0.08"),
    zerolinecolor: colour("ink/0.35"),
    tickangle: 0,
    ticklabelstandoff: 2,
    tickvals: frame.ticks[i].values,
    ticktext: frame.ticks[i].labels.map(escaped),
  }));
  return {
    width,
    height,
    xaxis,
    yaxis,
    margin: { l: frame.left, r: frame.right, t: frame.top, b: frame.bottom, autoexpand: false },
    font: { family, size: font, color: colour("ink") },
    paper_bgcolor: colour("paper/0"),
    plot_bgcolor: colour("paper/0"),
    hoverlabel: { bgcolor: colour("paper"), font: { family, color: colour("ink") } },
    separators: notation.decimal + notation.group,
    showlegend: false,
    dragmode: false,
    hovermode: "closest",
  };
}

/** Download the figure, with the title and legend that the page draws around it. @type {(plot: any, title: string, paper: string) => void} */
export function download({ data, layout }, title, paper) {
  const [above, below] = [44, 70];
  const height = layout.height + above + below;
  const framed = {
    ...layout,
    height,
    title: { text: escaped(title) },
    margin: { ...layout.margin, t: layout.margin.t + above, b: layout.margin.b + below },
    showlegend: true,
    legend: { orientation: "h", yref: "container", y: 0, yanchor: "bottom" },
    paper_bgcolor: paper,
  };
  window.Plotly.downloadImage({ data, layout: framed }, { filename: "mse-lab", width: layout.width, height, scale: 2 });
}
