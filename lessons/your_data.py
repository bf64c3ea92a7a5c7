from course import Page

page = Page(path="your-data", label="Your data", order=10, show=lambda: None)
