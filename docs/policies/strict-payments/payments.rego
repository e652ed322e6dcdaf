# Misses block in the code that moves money, and only ask for review elsewhere.
package assay

deny contains sprintf("%s:%d moves money, and a mistake there goes unnoticed", [finding.file, finding.line]) if {
	some finding in input.findings
	finding.kind == "proven_miss"
	not finding.accepted
	startswith(finding.file, "payments/")
}
