# An unstable test blocks, unless it is on a list that lapses.
package assay

quarantined_until := {"TestClockSkew": "2030-01-31"}

deny contains sprintf("%s passes and fails on the same code", [name]) if {
	some name in input.unstable
	not quarantined(name)
}

quarantined(name) if time.now_ns() < time.parse_ns("2006-01-02", quarantined_until[name])
