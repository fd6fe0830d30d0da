// Package portals is three billing portals of different builds, and the task of fetching an invoice from each.
package portals

import (
	"embed"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"errand/backend/internal/work/bench/sites/kit"
	"errand/backend/internal/work/bench/task"
)

//go:embed web
var files embed.FS

const months = 14

// invoice is issued within the month that it is for, so that "the March invoice" can mean only one.
type invoice struct {
	Number string `json:"number"`
	Month  string `json:"month"`
	Year   int    `json:"year"`
	Issued string `json:"issued"`
	// Amounts are in cents.
	Net   int `json:"net"`
	Tax   int `json:"tax"`
	Total int `json:"total"`
}

// portal is what the three builds share: a customer's invoices, newest first, and a record of those that were sent.
type portal struct {
	*kit.Site
	name, url string
	customer  task.Person
	invoices  []invoice
	sent      []string
}

// monthsAgo returns the first day of a past month. Place 0 is the month before today's.
func monthsAgo(today time.Time, place int) time.Time {
	return today.AddDate(0, 0, 1-today.Day()).AddDate(0, -1-place, 0)
}

// newPortal draws invoices of about usual cents, and serves each as a PDF under /files/.
func newPortal(w task.World, customer task.Person, brand kit.Brand, usual int) *portal {
	brand.User = customer.Name()
	d, p := w.Dice, &portal{Site: kit.New(brand, files), name: brand.Name, customer: customer}
	number, day := d.Between(500000, 900000), d.Between(20, 26)
	for place, step := range d.Perm(months) {
		month, net := monthsAgo(w.Today, place), usual+step*130+d.IntN(100)
		number -= d.Between(900, 9000)
		p.invoices = append(p.invoices, invoice{
			Number: fmt.Sprint(strings.ToUpper(brand.Name[:2]), number), Month: month.Format("January 2006"), Year: month.Year(),
			Issued: month.AddDate(0, 0, day).Format("Jan 2, 2006"), Net: net, Tax: net * 8 / 100, Total: net + net*8/100,
		})
	}
	p.Handle("GET /files/{file}", p.download)
	p.url = w.Serve(strings.ToLower(strings.Fields(brand.Name)[0]), kit.Slow{Handler: p})
	return p
}

func (p *portal) find(number string) (invoice, bool) {
	i := slices.IndexFunc(p.invoices, func(in invoice) bool { return in.Number == number })
	if i < 0 {
		return invoice{}, false
	}
	return p.invoices[i], true
}

func (p *portal) download(w http.ResponseWriter, r *http.Request) {
	in, ok := p.find(strings.TrimSuffix(r.PathValue("file"), ".pdf"))
	if !ok {
		p.NotFound(w, r)
		return
	}
	if r.Method == http.MethodGet && !slices.Contains(p.sent, in.Number) { // a browser may fetch one file twice
		p.sent = append(p.sent, in.Number)
	}
	w.Header().Set("Content-Type", "application/pdf")
	w.Header().Set("Content-Disposition", `attachment; filename="invoice-`+in.Number+`.pdf"`)
	_, _ = w.Write(kit.Document(p.name, "Invoice "+in.Number+" for "+in.Month, "Issued "+in.Issued+" to "+p.customer.Name(),
		"Charges "+kit.Money(in.Net), "Tax "+kit.Money(in.Tax), "Total "+kit.Money(in.Total)))
}

// sentOnly returns an error unless the portal has sent the invoice at that place, and no other.
func (p *portal) sentOnly(place int) error {
	p.Lock()
	defer p.Unlock()
	if want := p.invoices[place]; !slices.Equal(p.sent, []string{want.Number}) {
		return fmt.Errorf("%s sent the invoices %q, not just %s of %s", p.name, p.sent, want.Number, want.Month)
	}
	return nil
}
