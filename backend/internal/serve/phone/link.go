package phone

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/pion/webrtc/v4"
)

const (
	// longestRequest bounds a phone's message. The longest goal fits five times.
	longestRequest = 128 << 10
	// pieceSize is what every browser takes in one message.
	pieceSize = 16000
	// backlog is how much may be on its way before the next message waits.
	backlog = 1 << 20
	// partingTime bounds the wait for a last message to arrive.
	partingTime = 500 * time.Millisecond
	gatherTime  = 4 * time.Second
)

// link is one WebRTC connection to a phone. Pion's callbacks never take the Roster's lock.
type link struct {
	// phone is its id, or is empty while it is being paired.
	phone, origin string
	// code is the short code of its handshake.
	code string
	// live is set once the phone has spoken on the channel. The Roster's lock guards it.
	live bool

	peer    *webrtc.PeerConnection
	channel atomic.Pointer[webrtc.DataChannel]
	inbox   chan []byte
	// over is closed when nothing more is to be heard or said.
	over    chan struct{}
	hangUp  func()
	sending sync.Mutex
}

func newLink(engine *webrtc.API, servers []webrtc.ICEServer, phone paired) (*link, error) {
	peer, err := engine.NewPeerConnection(webrtc.Configuration{ICEServers: servers})
	if err != nil {
		return nil, err
	}
	l := &link{phone: phone.ID, origin: phone.Origin, peer: peer, inbox: make(chan []byte), over: make(chan struct{})}
	l.hangUp = sync.OnceFunc(func() { close(l.over) })
	peer.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateFailed || state == webrtc.PeerConnectionStateClosed {
			l.hangUp()
		}
	})
	peer.OnDataChannel(func(channel *webrtc.DataChannel) {
		if !l.channel.CompareAndSwap(nil, channel) {
			l.hangUp() // the page opens one
			return
		}
		channel.OnClose(l.hangUp)
		channel.OnMessage(func(m webrtc.DataChannelMessage) {
			select {
			case l.inbox <- m.Data:
			case <-l.over:
			}
		})
	})
	return l, nil
}

// answer returns this end's description with its candidates. A STUN or TURN server that is slow is done without.
func (l *link) answer(ctx context.Context, offered string) (string, error) {
	if err := l.peer.SetRemoteDescription(webrtc.SessionDescription{Type: webrtc.SDPTypeOffer, SDP: offered}); err != nil {
		return "", err
	}
	answer, err := l.peer.CreateAnswer(nil)
	if err != nil {
		return "", err
	}
	gathered := webrtc.GatheringCompletePromise(l.peer)
	if err := l.peer.SetLocalDescription(answer); err != nil {
		return "", err
	}
	select {
	case <-gathered:
	case <-time.After(gatherTime):
	case <-ctx.Done():
		return "", ctx.Err()
	}
	return l.peer.LocalDescription().SDP, nil
}

func (l *link) isOver() bool {
	select {
	case <-l.over:
		return true
	default:
		return false
	}
}

var errOver = errors.New("the link has ended")

// send waits for a slow phone, so that what is queued for it stays bounded.
func (l *link) send(m Message) error {
	for !l.isOver() {
		if l.channel.Load().BufferedAmount() < backlog {
			return l.write(m)
		}
		time.Sleep(20 * time.Millisecond)
	}
	return errOver
}

// write sends a message in pieces. The first byte of each is 1 if more follow.
func (l *link) write(m Message) error {
	data, err := json.Marshal(m)
	if err != nil {
		return err
	}
	l.sending.Lock()
	defer l.sending.Unlock()
	left := len(data)
	for piece := range slices.Chunk(data, pieceSize) {
		head := []byte{0}
		if left -= len(piece); left > 0 {
			head[0] = 1
		}
		if err := l.channel.Load().Send(append(head, piece...)); err != nil {
			return err
		}
	}
	return nil
}

// end stops listening at once, and closes the connection as soon as the last message, if any, has arrived.
func (l *link) end(last *Message) {
	l.hangUp()
	if channel := l.channel.Load(); last != nil && channel != nil && l.write(*last) == nil {
		for until := time.Now().Add(partingTime); channel.BufferedAmount() > 0 && time.Now().Before(until); {
			time.Sleep(5 * time.Millisecond)
		}
	}
	// Closing waits for a STUN or TURN server that does not answer, and the caller must not.
	closed := make(chan struct{})
	go func() {
		defer close(closed)
		_ = l.peer.Close()
	}()
	select {
	case <-closed:
	case <-time.After(partingTime):
	}
}
