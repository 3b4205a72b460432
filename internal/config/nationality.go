package config

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

var (
	// nationalityStems match a name's letters run together, since Dutch, German
	// and many directories write compounds without a separator.
	nationalityStems = regexp.MustCompile(strings.Join([]string{
		`na[tz]ionalit|nacionalidad`,
		`citizen|citoyen|ciudadan|cittadinanz|staatsb(u|ue)rger|burgerschap|staatsang|staatszugeh`,
		`passport|paspoort|passeport|pasaport|reisepass|ausweisland`,
		`naturali[sz](ation|atie|ed|eerd)|einb(u|ue)rgerung`,
		`(country|ctry|cntry|nation|place|city|town|state|land)(code|name)?(of|at)?(birth|born)`,
		`birth(country|ctry|cntry|nation|place|city|town|state|land|location)|nativecountry`,
		`geboorte(land|plaats|stad|gemeente)|(land|plaats)(van)?geboorte`,
		`geburts(land|ort|staat|stadt)|(land|ort|staat)(der)?geburt`,
		`(pays|lieu)(de)?naissance|(pais|lugar)(de)?nacimiento`,
		`(national|ethnic)origin|(country|ctry|nation)(of)?origin|origincountry`,
		`herkomstland|landvanherkomst|nationale(herkomst|afkomst|herkunft)|herkunfts(land|staat)|heimat(land|staat)`,
	}, "|"))

	// nationalityWords are too short to look for inside other words.
	nationalityWords = regexp.MustCompile(
		` (nations?|natio|gblnd|gbort|geb ?(land|ort|plaats)|born (country|place)|natl ?origin|born in|geboren (in|te)|pass ?(nr|nummer)|herkomst|afkomst|herkunft|(foreign|dual) national|(us|u s|foreign) ?person) `)

	// innocentWords hold a stem by accident.
	innocentWords = regexp.MustCompile(` (inter|multi)national| citizen ?(developer|data ?scien)`)
)

// SuggestsNationality tells whether the name of a claim or field hints at
// nationality, citizenship, a passport, or where someone was born. Decisions rest
// on groups and place, so douane refuses to be handed such data at all.
func SuggestsNationality(fieldName string) bool {
	words := innocentWords.ReplaceAllString(plainWords(withoutHost(fieldName)), " _")
	return nationalityWords.MatchString(words) || nationalityStems.MatchString(strings.ReplaceAll(words, " ", ""))
}

// withoutHost drops the host from a URL-style claim name that has a path: it
// names the organisation, which may well be called Citizen or Passport.
func withoutHost(name string) string {
	_, rest, isURL := strings.Cut(name, "://")
	if end := strings.IndexAny(rest, "/#?"); isURL && end >= 0 && strings.ContainsFunc(rest[end:], unicode.IsLetter) {
		return rest[end:]
	}
	return name
}

// plainWords gives the words of name in lower case and without accents, with a
// space on either side of each.
func plainWords(name string) string {
	var words strings.Builder
	previous := ' '
	for _, char := range norm.NFKD.String(name) {
		switch {
		case unicode.Is(unicode.Mn, char):
			continue
		case !unicode.IsLetter(char):
			char = ' '
		case unicode.IsUpper(char) && unicode.IsLower(previous):
			words.WriteByte(' ')
		}
		words.WriteRune(char)
		previous = char
	}
	return " " + strings.Join(strings.Fields(cases.Fold().String(words.String())), " ") + " "
}
