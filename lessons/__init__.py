"""One file for each lesson. docs/writing-a-lesson.md says what a file holds."""
