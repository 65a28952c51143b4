"""Fine-tunes the reader: a cross-encoder that ranks a place, picks the words that answer, or declines."""
