"""One file for each page. Each declares a `page`: a `course.Lesson` or a `course.Page`."""
