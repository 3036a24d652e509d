"""The compiled searches. Private: nothing here checks its arguments."""
