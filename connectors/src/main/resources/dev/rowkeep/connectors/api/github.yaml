url: https://api.github.com
address: "{owner}/{repo}"
form:
  address:
    label: Repository
    example: owner/name
    help: Its owner and name, or a link to it.
  bearer:
    label: Access token
    example: github_pat_…
    help: In GitHub's settings, under Developer settings. A public repository needs none, but is read more slowly without.
help: >-
  Check the owner and the repository's name. For a private one, give a token that may read
  its issues, pull requests and contents.
header:
  Accept: application/vnd.github+json
  X-GitHub-Api-Version: "2022-11-28"
# The secondary limit is 900 a minute.
rate: 10/s
rate-wait: 60s
query: {per_page: 100}
paging: link
key: id
cursor: updated_at
sparse: true
# Pages are numbered, and in order of creation an edit moves nothing onto a page already read.
streams:
  issues:
    path: repos/{owner}/{repo}/issues
    query: {state: all, sort: created, direction: asc}
    skip-if: pull_request
    changes:
      query: {since: "{since}"}
    deletes: true
  pull_requests:
    path: repos/{owner}/{repo}/pulls
    query: {state: all, sort: created, direction: asc}
    # These hold the repository's star count, which would change every row.
    drop: [head.repo, base.repo, _links]
    # This list has no since parameter.
    changes:
      query: {sort: updated, direction: desc}
      until: updated_at
  comments:
    path: repos/{owner}/{repo}/issues/comments
    # This list ends near 30,000 without a word, and an edit moves a comment to its end.
    query: {sort: updated, direction: asc}
    resume: {since: updated_at}
    changes:
      query: {since: "{since}"}
    deletes: true
  commits:
    path: repos/{owner}/{repo}/commits
    key: sha
    cursor: commit.committer.date
    empty-on: Git Repository is empty
    deletes: true
    changes:
      query: {since: "{since}"}
    # A merge brings in commits with earlier dates.
    look-back: 14d
  releases:
    path: repos/{owner}/{repo}/releases
    cursor: created_at
    capped-on: results are available
    volatile: assets.download_count
    deletes: true
    # This list has no filter, so each read takes all of it.
    changes: {}
