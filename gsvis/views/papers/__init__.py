"""The papers' figures as charts, as text and as one offline page."""
