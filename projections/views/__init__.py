"""Reports as typed data, with ids and numbers and no English. `projections.View` builds them."""
