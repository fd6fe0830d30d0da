package page

import "strconv"

// IDs gives the controls of one tab their ids. An id stays with its element
// while role and name stay the same, and is never given out again.
type IDs struct {
	last int
	// top is the document that known belongs to. Its ids go with it.
	top   string
	known map[identity]string
}

type identity struct {
	doc        string
	element    int
	role, name string
}

func (ids *IDs) enter(top string) {
	if ids.top != top || ids.known == nil {
		ids.top, ids.known = top, map[identity]string{}
	}
}

// Gave reports whether id was ever given out.
func (ids *IDs) Gave(id string) bool {
	n, err := strconv.Atoi(id[1:])
	return err == nil && n >= 1 && n <= ids.last
}

func (ids *IDs) of(c *Control) string {
	key := identity{c.Frame.Doc, c.Element, c.Role, c.Name}
	id, ok := ids.known[key]
	if !ok {
		ids.last++
		id = "e" + strconv.Itoa(ids.last)
		ids.known[key] = id
	}
	return id
}
