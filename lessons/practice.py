from course import Page

page = Page(path="practice", label="Practice", order=20, show=lambda: None)
