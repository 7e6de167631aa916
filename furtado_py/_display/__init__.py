"""What every face shows people: summaries, their language and progress bars."""
