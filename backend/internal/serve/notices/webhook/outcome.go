package webhook

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// retryAfter reads seconds or a date, and believes a day at most.
func retryAfter(value string) time.Duration {
	const day = 24 * 60 * 60
	if seconds, err := strconv.Atoi(value); err == nil {
		return time.Duration(min(max(seconds, 0), day)) * time.Second
	}
	at, _ := http.ParseTime(value) // the zero time is long past
	return min(time.Until(at), day*time.Second)
}

// sentence is an error that is shown to the user as it stands.
type sentence string

func (s sentence) Error() string { return string(s) }

const (
	errStale   sentence = "The notice is out of date."
	errDropped sentence = "The notice was given up."
	errBusy    sentence = "The server asks Errand to send less for a while."
)

func refusal(status int) error {
	says := func(advice string) error { return sentence(fmt.Sprintf("The server answered %d. %s", status, advice)) }
	switch {
	case status/100 == 2:
		return nil
	case status == http.StatusTooManyRequests:
		return says("It asks Errand to send less for a while.")
	case status >= http.StatusInternalServerError:
		return says("The fault is on its side.")
	case status/100 == 3:
		return backoff.Permanent(says("Errand follows no redirect. Give the final address, which may begin with https."))
	case status == http.StatusUnauthorized || status == http.StatusForbidden:
		return backoff.Permanent(says("Check the token, and that it may write there."))
	}
	return backoff.Permanent(says("Check the address and the format."))
}

// unreached words a failure afresh, as the system's own words name the host.
func unreached(err error) error {
	if _, is := errors.AsType[*tls.CertificateVerificationError](err); is {
		return backoff.Permanent(sentence("The server's certificate is not trusted. Check the address, or add its issuer to this computer."))
	}
	if _, is := errors.AsType[tls.RecordHeaderError](err); is {
		return backoff.Permanent(sentence("The server does not speak https. If it is your own, begin the address with http://."))
	}
	if _, is := errors.AsType[*net.DNSError](err); is {
		return sentence("The server's name was not found. Check the address and the network.")
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return sentence("The server did not answer in time. Check the address and the network.")
	}
	return sentence("The server could not be reached. Check the address and the network.")
}
