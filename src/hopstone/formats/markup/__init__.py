"""What the readers of marked-up text share. Each walks its own markup, and tells a `Writer` what it finds there."""
