"""Reading Japanese steps as frames, by verb endings and case particles."""
