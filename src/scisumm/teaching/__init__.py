"""What a course needs: the lessons' examples, exercises, their checks, slides and marks."""
