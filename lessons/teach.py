from course import Page

page = Page(path="teach", label="Teach", order=40, show=lambda: None)
