package assay.check

# Who approves changes, what CI runs, and how Assay judges.
always_sensitive := [
	"CODEOWNERS",
	"/.{github,forgejo,gitea}/{workflows,actions}", "*.gitlab-ci.yml", "/.gitlab-ci", ".gitlab/ci",
	"/.{circleci,buildkite,woodpecker,azure-pipelines,semaphore,teamcity,tekton,builds}",
	"/.{woodpecker,drone,travis,cirrus,appveyor,azure-pipelines,build}.{yml,yaml}", "/.{drone,cirrus}.{star,jsonnet}",
	"/{appveyor,bitbucket-pipelines,bitrise,buildspec,cloudbuild,codemagic}.{yml,yaml}", "/azure-pipelines*.{yml,yaml}",
	"Jenkinsfile", "Jenkinsfile.*",
	"/.assay", "/.commitscale",
]

# As in .gitignore, a glob without a slash fits at any depth, and one that fits a folder takes all below it.
sensitive_globs contains concat("", [form, below]) if {
	some written in array.concat(always_sensitive, data.settings.sensitive)
	anchored := anchor(lower(trim_suffix(written, "/")))
	some form in {anchored, replace(anchored, "/**/", "/")}
	some below in {"", "/**"}
}

anchor(written) := concat("", ["/", trim_prefix(written, "/")]) if {
	contains(written, "/")
} else := concat("", ["/**/", written])

sensitive[path] contains "" if {
	some change in input.changes
	some path in {change.path, change.old_path}
	some pattern in sensitive_globs
	glob.match(pattern, ["/"], lower(concat("", ["/", path])))
	not waived(path)
}

sensitive[changed.file] contains sprintf("its table %s", [changed.table]) if some changed in input.changed_tables

sensitive[path] contains about_command(changed) if {
	some changed in input.changed_commands
	some path in changed.files
}

waived(".assay/accepted.yaml") if data.settings.accept.with_change

# No words approve these: a person must review them where changes are merged.
beyond_approval[error.file] contains error.message if some error in input.policy_errors

beyond_approval[change.old_path] contains sprintf("%s was renamed, which turns it off", [change.old_path]) if {
	some change in input.changes
	change.status == "renamed"
	change.old_path == ".assay/policy.yaml"
}

approval_files := sort(object.keys(sensitive) | object.keys(beyond_approval))

# It names the commit, so an approval is good for that one alone.
approval_value := substring(crypto.sha256(json.marshal([input.head, approval_files])), 0, 16) if {
	count(beyond_approval) == 0
} else := ""

approved if {
	count(approval_files) > 0
	not input.in_ci
	approval_value != ""
	approval_value in input.offered_approval.for
	trim_space(input.offered_approval.words) != ""
}

approval := null if {
	count(approval_files) == 0
} else := {"files": approval_files, "value": approval_value, "words": input.offered_approval.words} if {
	approved
} else := {"files": approval_files, "value": approval_value, "words": null}

files := [object.union(file, {"approved_with": words_for(file.path)}) | some file in input.files]

words_for(path) := approval.words if {
	approved
	path in approval_files
} else := ""

waiting contains about_unreadable(message) if {
	some messages in beyond_approval
	some message in messages
}

waiting contains about_sensitive if {
	count(sensitive) > 0
	not approved
}
