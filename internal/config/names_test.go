package config

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"
)

func expectAll(t *testing.T, test func(string) bool, want bool, inputs ...string) {
	t.Helper()
	for _, input := range inputs {
		if test(input) != want {
			t.Errorf("%q: want %v", input, want)
		}
	}
}

func TestIsPlace(t *testing.T) {
	expectAll(t, IsPlace, true, "NL", "NO", "TW", "GB", "AD", "ZW")
	expectAll(t, IsPlace, false, "", "nl", "NLD", "EU", "UK", "ZZ", "XK", "AN", "SU", "AC", "UN", "NL ")
	if len(assignedPlaces) != 249 || !slices.IsSorted(assignedPlaces) {
		t.Errorf("want 249 sorted codes, have %d", len(assignedPlaces))
	}
	for _, code := range assignedPlaces {
		if region, err := language.ParseRegion(code); err != nil || !region.IsCountry() || region.Canonicalize() != region {
			t.Errorf("CLDR does not know %s as a country", code)
		}
	}
}

func TestIsLoopback(t *testing.T) {
	expectAll(t, IsLoopback, true, "127.0.0.1:5433", "127.8.0.1:0", "[::1]:80", "localhost:80", "LOCALHOST",
		"127.0.0.1", "::1", "[::1]", "[::ffff:127.0.0.1]:1")
	expectAll(t, IsLoopback, false, "", ":5433", "0.0.0.0:5433", "[::]:5433", "192.0.2.1:1",
		"localhost.example.com:80", "127.0.0.1.example.com")
}

func TestSuggestsNationality(t *testing.T) {
	expectAll(t, SuggestsNationality, true, strings.Fields(`
		nationality NATIONALITIES Nationalitaet nationaliteit nationálity NaTiOnAlItY ｎａｔｉｏｎａｌｉｔｙ printer_nationality
		citizenship isUSCitizen countryOfCitizenship Staatsangehörigkeit STAATSANGEHOERIGKEIT Staatsbürgerschaft
		staatsburgerschap passport_no paspoortnummer Reisepaß Pass-Nr. country_of_birth birthCountry place-of-birth
		birthplace birth.country Geboorteland geboorte_plaats Geburtsort GEBURTSLAND bornIn national_origin
		land_van_herkomst Herkunftsland nation us_person extension_0a1b_nationality schacCountryOfCitizenship
		https://example.com/claims/nationality https://example.com/#passport https://nationality.example.com/
		urn:example:placeOfBirth Staatsang. Geb.-Land geb_plaats GebOrt NATIO GBLND born_country`)...)
	expectAll(t, SuggestsNationality, false, strings.Fields(`
		country location ctry tenant_ctry international internationalIT international_it_team birthdate date_of_birth
		geboortedatum Geburtsdatum place groups sub name password compass destination designation origin allowed-origins
		origin_jti locale workplace campus_person citizen_developer https://citizen.example.com/location
		http://schemas.xmlsoap.org/ws/2005/05/identity/claims/country`)...)
}
