"""The pack and its schema, and what is done to whole packs: verify, stats, select, export."""
