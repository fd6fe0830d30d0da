package x402

import (
	"cmp"
	"encoding/json"
	"net/http"
	"strings"

	"errand/backend/internal/system/lazy"
)

// Receipt is what a seller says of a payment. Nothing checks it against the chain.
type Receipt struct {
	// Settled is set if the seller says that the money has moved, and Failed if it says that it has not.
	Settled, Failed bool
	// Transaction is the hash of the transfer, if one was made or tried.
	Transaction string
	// Reason is the seller's word on what went wrong.
	Reason string
}

var (
	transaction = lazy.Regexp(`^0x[0-9a-fA-F]{64}$`)
	// The first is a facilitator's wording, and the second the contract's.
	usedBefore = lazy.Regexp(`(?i)(nonce|authorization)([ _-]?(is|was|has|been|already))*[ _-]?used`)
	// flawed matches the reasons that find fault with a payment, as against those that tell of the seller's own trouble.
	flawed = lazy.Regexp(`(?i)invalid[ _](exact|payment|payload|signature|scheme|network|x402)|insufficient|expired|unsupported|no matching|mismatch|(payment|authorization)[ _](was )?(refused|rejected|declined)`)
)

// ReadReceipt returns what the answer to a payment says of it.
func ReadReceipt(header http.Header, body []byte) (r Receipt) {
	var told struct {
		Success                  *bool
		Transaction, ErrorReason string
	}
	// What cannot be read says nothing.
	_ = json.Unmarshal(decoded(cmp.Or(header.Get("PAYMENT-RESPONSE"), header.Get("X-PAYMENT-RESPONSE"))), &told)
	if told.Success != nil {
		r.Settled, r.Failed = *told.Success, !*told.Success
	}
	if transaction().MatchString(told.Transaction) {
		r.Transaction = told.Transaction
	}
	var inHeader, inBody struct{ Error string }
	_, _ = json.Unmarshal(decoded(header.Get("PAYMENT-REQUIRED")), &inHeader), json.Unmarshal(body, &inBody)
	r.Reason = cmp.Or(told.ErrorReason, inHeader.Error, inBody.Error)
	return r
}

// Used reports whether the seller turned the payment down because its nonce had been paid with before.
func (r Receipt) Used() bool { return usedBefore().MatchString(r.Reason) }

// Pending reports whether the transfer may be under way, though the seller has not seen it through.
func (r Receipt) Pending() bool { return r.Transaction != "" || strings.Contains(r.Reason, "pending") }

// Faulted reports whether the seller names a flaw of the payment, for which it cannot have been collected.
// "invalid_exact_evm_transaction_failed" names none: it stands for whatever went wrong during the transfer.
func (r Receipt) Faulted() bool {
	return flawed().MatchString(r.Reason) && !strings.Contains(r.Reason, "transaction")
}

// Unfunded reports whether the wallet held too little.
func (r Receipt) Unfunded() bool {
	return strings.Contains(r.Reason, "insufficient_funds") || strings.Contains(r.Reason, "insufficient_balance")
}
