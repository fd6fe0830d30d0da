// Package xmlattr reads the attributes of office documents' XML.
package xmlattr

import (
	"encoding/xml"
	"slices"
)

// Get returns the value of an element's attribute in any namespace, or "".
func Get(e xml.StartElement, name string) string {
	if i := slices.IndexFunc(e.Attr, func(a xml.Attr) bool { return a.Name.Local == name }); i >= 0 {
		return e.Attr[i].Value
	}
	return ""
}
