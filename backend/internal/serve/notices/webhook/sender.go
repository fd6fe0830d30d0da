package webhook

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	// tryLimit bounds one request, and lifetime all the tries of one notice.
	tryLimit = 10 * time.Second
	lifetime = 10 * time.Minute
	// mostQueued bounds the queue. The oldest notice makes room for a new one.
	mostQueued = 20
)

// Sender posts one notice at a time, in order, and tries each again while that makes sense.
type Sender struct {
	// Transport makes one request. Unlike a client, it follows no redirect.
	Transport http.RoundTripper
	// Report hears how each try went, and whether another will follow. Done hears that the queue is empty.
	Report func(err error, again bool)
	Done   func()

	mu sync.Mutex
	// queue begins with the notice that is being sent.
	queue   []job
	working sync.WaitGroup
	// rest holds when an address that sent Retry-After may be asked again.
	rest struct {
		address string
		until   time.Time
	}
}

type job struct {
	cancel context.CancelCauseFunc
	send   func()
}

// NewTransport returns the Transport for real use. It speaks HTTP/1.1 and asks for no compression, as the preview shows.
func NewTransport() http.RoundTripper {
	var protocols http.Protocols
	protocols.SetHTTP1(true)
	return &http.Transport{Proxy: http.ProxyFromEnvironment, DisableCompression: true, Protocols: &protocols, MaxResponseHeaderBytes: 64 << 10}
}

// Queue sends the post in the background. It is dropped, sent or not, when ctx ends.
func (s *Sender) Queue(ctx context.Context, post Post) {
	// A timer stands still while the computer sleeps; the clock does not.
	deadline := time.Now().Round(0).Add(lifetime)
	ctx, cancel := context.WithCancelCause(ctx)
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.queue) == mostQueued {
		s.queue[1].cancel(errDropped)
		s.queue = append(s.queue[:1], s.queue[2:]...)
	}
	if s.queue = append(s.queue, job{cancel, func() { s.deliver(ctx, post, deadline) }}); len(s.queue) == 1 {
		first := s.queue[0]
		s.working.Go(func() { s.work(first) })
	}
}

func (s *Sender) work(next job) {
	defer s.Done()
	for more := true; more; {
		next.send()
		next.cancel(nil)
		s.mu.Lock()
		if s.queue = s.queue[1:]; len(s.queue) > 0 {
			next = s.queue[0]
		} else {
			more = false
		}
		s.mu.Unlock()
	}
}

func (s *Sender) deliver(ctx context.Context, post Post, deadline time.Time) {
	pace := backoff.NewExponentialBackOff()
	pace.InitialInterval, pace.Multiplier, pace.MaxInterval = time.Second, 2, time.Minute
	var last error // of the latest try that was not cut short
	_, err := backoff.Retry(ctx, func() (struct{}, error) {
		if ctx.Err() != nil || time.Now().After(deadline) {
			return struct{}{}, backoff.Permanent(errStale)
		}
		if left := s.resting(post); left > 0 {
			last = errBusy
			return struct{}{}, &backoff.RetryAfterError{Duration: left}
		}
		err := s.Try(ctx, post)
		if ctx.Err() == nil || err == nil {
			last = err
		}
		return struct{}{}, err
	}, backoff.WithBackOff(pace), backoff.WithMaxElapsedTime(max(time.Until(deadline), 1)), backoff.WithNotify(func(error, time.Duration) {
		if last != nil {
			s.Report(last, true)
		}
	}))
	if (err == nil || last != nil) && !errors.Is(context.Cause(ctx), errDropped) {
		s.Report(last, false)
	}
}

func (s *Sender) resting(post Post) time.Duration {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.rest.address != post.Target.Address {
		return 0
	}
	return time.Until(s.rest.until)
}

// Busy reports whether a notice is on its way.
func (s *Sender) Busy() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.queue) > 0
}

// Drop gives up the notices that are on their way, and reports no more of them.
func (s *Sender) Drop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, queued := range s.queue {
		queued.cancel(errDropped)
	}
}

// Close drops them, and waits until nothing more is reported.
func (s *Sender) Close() {
	s.Drop()
	s.working.Wait()
}

// Try makes one request. Its error is a sentence for the user, and permanent unless another try may go better.
func (s *Sender) Try(ctx context.Context, post Post) error {
	ctx, cancel := context.WithTimeout(ctx, tryLimit)
	defer cancel()
	req, err := post.request(ctx)
	if err != nil {
		return backoff.Permanent(err)
	}
	resp, err := s.Transport.RoundTrip(req)
	if err != nil {
		return unreached(err)
	}
	defer resp.Body.Close() // unread: it may repeat the address
	if wait := retryAfter(resp.Header.Get("Retry-After")); wait > 0 && resp.StatusCode >= http.StatusTooManyRequests {
		s.mu.Lock()
		s.rest.address, s.rest.until = post.Target.Address, time.Now().Round(0).Add(wait)
		s.mu.Unlock()
	}
	return refusal(resp.StatusCode)
}
