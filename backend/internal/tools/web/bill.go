package web

import (
	"net/http"

	"errand/backend/internal/system/site"
)

const billed = "The site answered with a bill (HTTP 402): this page has to be paid for."

// noteBill reports whether a step's page asked for payment, and keeps its address if so.
func (r *readings) noteBill(status int, address string) bool {
	if status != http.StatusPaymentRequired || site.Of(address) == "" {
		return false
	}
	r.bill = address
	r.offer(address) // the site has had this address, so it can carry nothing more
	return true
}

// Bill returns the address of the latest page that asked for payment, or "".
func (r *readings) Bill() string { return r.bill }
