"""The browser's arithmetic, formats and readers, held to numpy's and Python's."""

import json
import random

import numpy as np
import pytest
from playwright.sync_api import expect

from board import (
    Board,
    Chart,
    Choice,
    Column,
    Number,
    Readout,
    Rows,
    Table,
    _,
    choose,
    either,
    listed,
    plural,
    points,
    show,
    take,
)
from board.language import speaking
from board.links import write
from board.recording import ELEMENTWISE, OTHERS, REDUCTIONS, Tape, pack
from board.typed import read_typed, typeable
from metrics import InputError
from tests.browser.stage import draw, open_stage
from tests.harness import ROOT

AWKWARD = [0, 1, -1, 0.1, 2, -2.5, 1e100, -1e-100, np.inf, -np.inf, np.nan]
LOGICAL = {"bitwise_and", "bitwise_or", "invert"}


@pytest.fixture(scope="module")
def page(regular):
    return open_stage(regular())


def speak(page):
    """Give the page the words and signs of the language in use."""
    board = Board({"a": Column("A", [1])}, lambda v: [Table(["a"])])
    run(page, "language", "(m, spec) => m.speak(spec)", [json.loads(board.spec)])


@pytest.fixture(params=["en", "es", "zh"])
def language(page, request):
    with speaking(request.param):
        speak(page)
        yield request.param


def run(page, module, function, cases):
    """`function(module, case)` for each case. JSON text is far quicker to pass than a list."""
    script = f"""async (cases) => {{
        const module = await import("./{module}.js");
        const odd = (_, x) => (typeof x === "number" && !Number.isFinite(x) ? String(x) : x);
        return JSON.stringify(JSON.parse(cases).map((one) => ({function})(module, one)), odd);
    }}"""
    return json.loads(page.evaluate(script, json.dumps(cases)))


def calls(dice):
    """(name, arguments, numpy's answer) for every operation, over shapes and awkward numbers."""
    makers = [
        lambda shape: dice.normal(size=shape) * 10,
        lambda shape: dice.integers(-3, 4, shape).astype(float),
        lambda shape: dice.choice(AWKWARD, shape),
    ]
    for make in makers * 2:
        for a, b in [((), ()), ((7,), ()), ((1,), (6,)), ((5, 1), (8,)), ((9, 8), (9, 8))]:
            x, y = make(a), make(b)
            for name in ELEMENTWISE:
                function = getattr(np, name)
                arguments = ([x > 0, y > 0] if name in LOGICAL else [x, y])[: function.nin]
                yield name, arguments, function(*arguments)
            yield "where", [x, y, x], np.where(x, y, x)
            yield "append", [x, y], np.append(x, y)
            for name in ("ones_like", "cumsum", "ravel"):
                yield name, [x], getattr(np, name)(x)
            if a:
                for name in (*REDUCTIONS, "sort"):
                    answer = getattr(np, name)(x, axis=-1)
                    yield name, [x], np.full(a[:-1], answer) if name == "size" else answer
                for index in (np.array(-1), dice.integers(0, a[0], 3)):
                    yield "take", [x, index], x[index]
        x, y = make(4), make(())
        yield "column_stack", [x, y], np.column_stack([x, np.full(4, y)])


def test_every_operation_equals_numpys(page):
    with np.errstate(all="ignore"):
        cases = sorted(calls(np.random.default_rng(0)), key=lambda case: case[0])
    names = {*ELEMENTWISE, *REDUCTIONS, *OTHERS, "take"}
    assert {case[0] for case in cases} == names
    assert set(run(page, "operations", "(m) => Object.keys(m.operations)", [0])[0]) == names
    results = run(
        page,
        "operations",
        "(m, [name, args]) => m.operations[name](...args.map((a) => "
        "({ shape: a.shape, data: a.data.map(Number) })))",
        [[name, [pack(a) for a in arguments]] for name, arguments, _ in cases],
    )
    for (name, arguments, expected), result in zip(cases, results, strict=True):
        found = np.array(result["data"], float).reshape(result["shape"])
        if name == "size":
            found = found + np.zeros_like(expected)
        assert found.shape == np.shape(expected), name
        assert np.allclose(found, expected, 1e-12, 1e-13, equal_nan=True), (name, arguments)


def test_sums_round_exactly_as_numpys(page):
    rows = [np.random.default_rng(n).normal(size=n) for n in (*range(1, 300, 3), 5000)]
    sums = run(page, "operations", "(m, a) => m.operations.sum(a).data[0]", [*map(pack, rows)])
    assert sums == [np.sum(row) for row in rows]


def replayed(page, scene, **inputs):
    """The text that `scene` returns, filled in by the browser."""
    tape = Tape()
    text = scene(*(tape.add(["input", name], np.array(x)) for name, x in inputs.items()))
    spec = {
        "steps": tape.steps,
        "phrases": tape.phrases,
        "inputs": {name: {"column": True} for name in inputs},
    }
    script = """async ([spec, values, text]) => {
        const replay = new (await import("./replay.js")).Replay(spec);
        replay.set(values);
        return (await import("./text.js")).fill(replay, text);
    }"""
    return page.evaluate(script, [spec, inputs, text])


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        (lambda x: f"{show(x[0])} {show(x[0], 2)}", "1,234.6 1,235"),
        (lambda x: show(x[1], bracket=True) + show(x[0], bracket=True), "(−0.12345)1,234.6"),
        (lambda x: show(x[1], 3, percent=True) + show(x[1], 4, percent=True), "−12.3%−12.35%"),
        (lambda x: listed(x, " + ", bracket=True), "1,234.6 + (−0.12345)"),
        (lambda x: listed(x, "; ", 1), "1,235; −0.1"),
        (lambda x: listed(np.append(x * 0, range(8)), ","), "0,0,0,1,2,3,…,7"),
        (lambda x: f"{show(x[0] / 0)} {show(x[0] * np.nan, percent=True)}", "too large undefined"),
        (lambda x: show(np.minimum(x, np.inf)[0]) + show(take([5, 6], x[0] > 0)), "1,234.66"),
        (lambda x: either(x[1] < 0, choose(x[0] * 0 + 1, "a", f"b {show(x[1], 1)}")), "b −0.1"),
        (lambda x: f"{listed(((x > 0) & True) + 1)} {listed((x > 0) + (x > 0))}", "2, 1 1, 0"),
        (lambda x: _("It is {one} and {two}.", one=x[0], two=x[1]), "It is 1,235 and −0.1235."),
        (lambda x: plural("{count} car", "{count} cars", np.sum(x > 0)), "1 car"),
        (lambda x: plural("{count} car", "{count} cars", np.size(x)), "2 cars"),
    ],
)
def test_live_and_plain_numbers_give_the_same_text(page, language, scene, expected):
    x = [1234.56, -0.123451]
    with np.errstate(all="ignore"):
        plain = scene(np.array(x))
    assert replayed(page, scene, x=x) == plain
    assert language != "en" or plain == expected


def test_show_equals_pythons(page, language):
    dice = random.Random(0)
    edges = [0, 0.5, 2.5, 0.125, 1e-4, 9.99995e-5, 99999.5, 1e12, 1e12 - 0.1, 1 - 1e-9, 1 - 1e-15]
    numbers = [dice.uniform(-1, 1) * 10 ** dice.randint(-8, 15) for _ in range(1500)]
    numbers += [dice.randint(-9999, 9999) / 8 for _ in range(300)] + [5e-324, 1.7e308, *edges]
    cases = [(number, digits) for number in numbers for digits in (1, 3, 5, 7)]
    assert run(page, "text", "(m, one) => m.show(...one)", cases) == [show(*c) for c in cases]
    in_cells = run(page, "text", "(m, one) => m.typeable(one)", numbers)
    assert [read_typed(text) for text in in_cells] == numbers
    assert run(page, "text", "(m, one) => m.typeable(one)", [-28.284]) == [typeable(-28.284)]


def or_none(read, text):
    try:
        return read(text)
    except InputError:
        return None


def test_typed_numbers_are_read_as_python_reads_them(page, language):
    def read(texts):
        results = run(page, "typed", "(m, text) => m.readNumber(text)", texts)
        return [None if isinstance(result, str) else float(result) for result in results]

    known = json.loads((ROOT / "tests/data/typed_numbers.json").read_text("utf-8"))
    if language != "es":
        assert read([case["text"] for case in known]) == [case["value"] for case in known]
    dice = random.Random(0)
    pieces = [*"0112359..,,, '-−+e$€%x\u00a0\u202f٣５。，－％²", "000", "234", "12"]
    texts = ["".join(dice.choices(pieces, k=dice.randint(0, 6))) for _ in range(10_000)]
    texts += [case["text"] for case in known]
    found = dict(zip(texts, read(texts), strict=True))
    assert found == {text: or_none(read_typed, text) for text in texts}
    refused = ["abc", "-28,284", "１，２３４％", "1e999"]
    messages = run(page, "typed", "(m, text) => m.readNumber(text)", refused)
    for text, message in zip(refused, messages, strict=True):
        with pytest.raises(InputError) as error:
            read_typed(text)
        assert str(error.value) == message


def test_a_spanish_board_shows_commas_and_keeps_its_numbers(page):
    def scene(v):
        chart = Chart("Chart", [points(v.a, v.a, "actual")], about="Points")
        return [Readout("Sum", np.sum(v.a), digits=8), chart, Table(["a"])]

    with speaking("es"):
        board = Board({"a": Column("A", [28.284, 16400])}, scene)
        draw(page, board, board.link())
    readout, cell = page.locator(".b-readout"), page.locator("input").first
    expect(readout.locator(".b-value")).to_have_text("16\u202f428,284")
    expect(cell).to_have_value("28,2840")
    for typed, refused in [("28,2850", False), ("1.234", True)]:
        cell.fill(typed)
        cell.blur()
        expect(cell).to_have_value("28,2850")
        expect(readout).to_have_attribute("data-value", "16428.285")
        assert ("1,2340" in page.get_by_role("alert").text_content()) == refused
    assert page.evaluate("sent.at(-1).link") == "a=28.285_16400&v=1"
    page.locator(".b-plot .point").first.hover(force=True)
    expect(page.locator(".hovertext")).to_contain_text("28,285")


def test_a_chinese_character_is_given_the_room_of_a_whole_type_size(page):
    widths = run(page, "ticks", "(m, text) => m.textWidth(text, 0.5)", ["MSE", "均方误差：12"])
    assert widths == [1.5, 6]


@pytest.mark.parametrize("rows", [Rows(), Rows(names=["one", "two"])])
def test_links_are_read_and_written_as_python_does(page, language, rows):
    inputs = {
        "a": Column("A", [1, 2]),
        "b": Column("B", [3, 4]),
        "c": Choice("C", "no", "yes"),
        "d": Number("D", 0.5, -1, 1),
    }
    board, dice = Board(inputs, lambda v: [], rows), random.Random(0)
    links = [board.link(a=[1] * n, b=[2] * n) for n in (1, 100, 101)] + ["x" * 20_000 + "&v=1"]
    for _case in range(2000):
        link = board.link(a=[dice.uniform(-1, 1) * 10.0 ** dice.randint(-102, 102), 1e21], d=1e-7)
        start = dice.randrange(len(link))
        damage = dice.choice(
            [*"_&=-+.e09 %\n٣", "", "%31", "%ff", "&c=1", "&v=2", "%22", ").", "NaN", "&a="]
        )
        links.append(link[:start] + damage + link[start + dice.choice([0, 1, 3, 99]) :])
    script = f"""(m, link) => {{
        try {{ return m.write(m.read({board.spec}, link)); }} catch {{ return null; }}
    }}"""
    found = run(page, "link", script, links)
    assert sum(link is not None for link in found) > 200
    for link, rewritten in zip(links, found, strict=True):
        expected = or_none(board.read, link)
        assert (rewritten and write(vars(board.read(rewritten)))) == (
            expected and write(vars(expected))
        ), link
