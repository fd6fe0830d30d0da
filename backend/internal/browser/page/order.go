package page

import "errand/backend/api"

// Order returns what the page says of the payment that a button makes: its total, items and address.
func (p *Page) Order(*Control) []api.Value { return nil }
