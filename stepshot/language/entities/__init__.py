"""Recipe named entities: foods, tools, actions, states, durations and quantities."""
