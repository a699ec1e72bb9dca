package dev.rowkeep.connectors.api;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.testkit.Answer;
import dev.rowkeep.testkit.FakeSourceContext;
import dev.rowkeep.testkit.LoopbackOrigin;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The replies of well-known APIs, each with seven records in pages of three. */
class PagingShapesTest {
  private final LoopbackOrigin origin = new LoopbackOrigin();
  private FakeSourceContext context;
  private int count = 7;

  @BeforeEach
  void lend(@TempDir Path folder) {
    context = new FakeSourceContext(folder);
  }

  @AfterEach
  void stop() {
    origin.close();
  }

  /**
   * {@code heeds} is such as page=1 or skip+0: a parameter that counts pages or records from there.
   * In the reply, RECORDS, AT, NEXT and MORE are filled in, and headers follow after semicolons.
   */
  private void serve(String heeds, String reply) {
    String[] parameter = heeds.split("[=+]");
    int first = Integer.parseInt(parameter[1]);
    int step = heeds.contains("=") ? 1 : 3;
    origin.answer(
        request -> {
          String given = request.parameter(parameter[0]);
          int at = given.isEmpty() ? first : Math.max(first, Integer.parseInt(given));
          int from = (at - first) * 3 / step;
          boolean more = from + 3 < count;
          String records =
              IntStream.range(from, Math.min(count, from + 3))
                  .mapToObj(i -> "{'id': %d, 'v': 'v%d'}".formatted(i + 1, i))
                  .collect(joining(",", "[", "]"));
          String[] parts =
              (more ? reply : reply.replaceAll("'[^']*NEXT[^']*'|NEXT", "null"))
                  .replace("RECORDS", records)
                  .replace("NEXT", String.valueOf(at + step))
                  .replace("AT", String.valueOf(at))
                  .replace("MORE", String.valueOf(more))
                  .replace("COUNT", String.valueOf(count))
                  .replace('\'', '"')
                  .split("; ");
          Answer answer = Answer.json(parts[0]).header("ETag", "\"1\"");
          for (int i = 1; i < parts.length; i++) {
            answer.header(parts[i].split(": ", 2)[0], parts[i].split(": ", 2)[1]);
          }
          return answer;
        });
  }

  private AddressRead read(String query, String... settings) {
    Map<String, String> given = new HashMap<>();
    for (int i = 0; i < settings.length; i += 2) {
      given.put(settings[i], settings[i + 1]);
    }
    return AddressRead.of(origin.url("list" + query), given, context);
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      HAL            | page=0       | {'_embedded': {'orders': RECORDS}, '_links': {'self': {'href': '/list'}, 'next': {'href': '/list?page=NEXT{&sort}'}}}
      JSON:API       | page[offset]+0 | {'data': RECORDS, 'included': [{'id': 9}], 'links': {'next': 'list?page%5Boffset%5D=NEXT'}}
      OData          | $skip+0      | {'@odata.count': 7, 'value': RECORDS, '@odata.nextLink': '?$skip=NEXT'}
      Django REST    | page=1       | {'count': 7, 'next': '/list?page=NEXT', 'previous': null, 'results': RECORDS}
      Laravel        | page=1       | {'current_page': AT, 'data': RECORDS, 'last_page': 3, 'links': [{'url': null, 'label': '1'}], 'per_page': 3, 'total': 7}
      Spring         | page=0       | {'content': RECORDS, 'pageable': {'sort': [], 'pageSize': 3}, 'totalPages': 3, 'totalElements': 7, 'number': AT, 'size': 3}
      WordPress      | page=1       | RECORDS; X-WP-Total: 7; X-WP-TotalPages: 3
      GitLab         | page=1       | RECORDS; X-Page: AT; X-Next-Page: NEXT; X-Per-Page: 3
      PostgREST      | offset+0     | RECORDS; Content-Range: AT-2/7
      ASP.NET        | pageNumber=1 | RECORDS; X-Pagination: {'TotalCount':7,'CurrentPage':AT,'HasNext':MORE}
      World Bank     | page=1       | [{'page': AT, 'pages': 3, 'per_page': '3', 'total': 7}, RECORDS]
      Algolia        | page=0       | {'hits': RECORDS, 'page': AT, 'nbHits': 7, 'nbPages': 3, 'hitsPerPage': 3}
      Jira           | startAt+0    | {'expand': 'names', 'startAt': AT, 'maxResults': 3, 'total': 7, 'issues': RECORDS}
      skip and limit | skip+0       | {'products': RECORDS, 'total': 7, 'skip': AT, 'limit': 3}
      Solr           | start+0      | {'responseHeader': {'status': 0}, 'response': {'numFound': 7, 'start': AT, 'docs': RECORDS}}
      Elasticsearch  | from+0       | {'_shards': {'total': 1}, 'hits': {'total': {'value': 7}, 'hits': RECORDS}}
      SCIM           | startIndex+1 | {'totalResults': 7, 'startIndex': AT, 'itemsPerPage': 3, 'Resources': RECORDS}
      OGC            | offset+0     | {'features': RECORDS, 'links': [{'rel': 'self', 'href': '/'}, {'rel': 'next', 'href': '?offset=NEXT'}]}
      ArcGIS         | resultOffset+0 | {'fields': [{'name': 'v'}], 'features': RECORDS, 'exceededTransferLimit': MORE}
      Stripe         | starting_after+0 | {'object': 'list', 'data': RECORDS, 'has_more': MORE}
      Slack          | cursor+0     | {'ok': true, 'messages': RECORDS, 'response_metadata': {'next_cursor': 'NEXT'}}
      Notion         | start_cursor+0 | {'results': RECORDS, 'next_cursor': 'NEXT', 'has_more': MORE}
      Google         | pageToken+0  | {'kind': 'list', 'nextPageToken': 'NEXT', 'files': RECORDS}
      HubSpot        | after+0      | {'results': RECORDS, 'paging': {'next': {'after': 'NEXT'}}}
      Reddit         | after+0      | {'kind': 'Listing', 'data': {'after': 'NEXT', 'children': RECORDS}}
      Relay          | after+0      | {'data': {'users': {'nodes': RECORDS, 'pageInfo': {'endCursor': 'NEXT', 'hasNextPage': MORE}}}}
      next number    | page=1       | {'data': RECORDS, 'meta': {'next_page': NEXT}}
      total of pages | page=1       | {'data': RECORDS, 'pagination': {'page': AT, 'total': 3}}
      bare total     | page=0       | {'data': RECORDS, 'total': 7}
      bare pages     | page=1       | {'data': RECORDS, 'pages': 3}
      page alone     | page=1       | {'data': RECORDS, 'page': AT}
      named total    | p=1          | {'users': RECORDS, 'total_users': 7}
      money as well  | page=1       | {'lines': RECORDS, 'currency': 'EUR', 'total': 4200, 'page': AT, 'total_pages': 3}
      """)
  void allPagesAreReadWithNoSettings(String name, String heeds, String reply) {
    serve(heeds, reply);

    AddressRead first = read("?limit=3");
    int asked = origin.requests().size();

    assertThat(first.values()).isEqualTo(AddressRead.firstValues(7));
    assertThat(first.result().version()).as("the first page's ETag").isNull();
    assertThat(first.sink().notices()).contains(Pager.FOUND_PAGES);
    assertThat(read("?limit=3").values()).isEqualTo(first.values());
    assertThat(origin.requests().size() - asked).as("requests once it is known").isBetween(3, 4);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'data': RECORDS, 'total': 7}",
        "{'data': RECORDS, 'pages': 3}",
        "{'data': RECORDS, 'next': 'c2Vjb25k'}",
        "{'data': RECORDS, 'has_more': true}",
        "{'data': RECORDS, 'next_cursor': 'abc'}",
        "{'data': RECORDS, 'total': 7, 'has_more': false}",
        "RECORDS; X-Total-Count: 7"
      })
  void moreWithNoWayToItFailsUnlessOnePageIsAskedFor(String reply) {
    serve("unguessable=1", reply);

    assertThatThrownBy(() -> read("")).hasMessageContaining("only a part of a longer list");
    assertThat(read("", "paging", "none").values()).hasSize(3);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'total': 59.70, 'items': RECORDS}",
        "{'total': 5970, 'currency': 'EUR', 'items': RECORDS}",
        "{'total': 90, 'items': [{'v': 'v0', 'price': 10, 'qty': 4}, {'v': 'v1', 'price': 50, 'qty': 1}]}",
        "{'total': 119, 'items': [{'v': 'v0', 'amount': 100}]}",
        "{'total': 3, 'items': RECORDS}",
        "{'start': 2020, 'offset': 3600, 'events': RECORDS}",
        "{'shop': {'total': 80}, 'rate_limit': {'limit': 60, 'total': 60, 'count': 9}, 'items': RECORDS}",
        "{'count': 3, 'next': null, 'results': RECORDS}"
      })
  void whatOnlyLooksLikePagingIsOneFileThatKeepsItsValidator(String reply) {
    serve("unguessable=1", reply);

    assertThat(read("").sink().files()).hasSize(1);
    int asked = origin.requests().size();
    assertThat(read("").result().version()).isNotNull();
    assertThat(origin.requests()).hasSize(asked + 1);
  }

  @Test
  void aDoubtfulNameThatLeadsNowhereIsNoPaging() {
    serve("unguessable=1", "{'title': 'Atlas', 'pages': 320, 'next': 'Tuesday', 'maps': RECORDS}");

    assertThat(read("").values()).hasSize(3);
  }

  @Test
  void aPageOfCsvIsRefused() {
    origin.serve(Answer.csv("v\n1\n2\n").header("X-Total-Count", "7"));
    assertThatThrownBy(() -> read("")).hasMessageContaining("x-total-count");

    origin.serve(Answer.csv("v\n1\n2\n").header("X-Total-Count", "2"));
    assertThat(read("").sink().files()).hasSize(1);
  }

  @Test
  void anEmptyPageCannotTakeBackTheTotal() {
    origin.serve(
        Answer.json("{\"data\": [{\"id\": 1}], \"count\": 2, \"next\": \"?page=2\"}"),
        Answer.json("{\"data\": [], \"count\": 0, \"next\": null}"));

    assertThatThrownBy(() -> read("")).hasMessageContaining("ran out after 1");
  }

  @Test
  void aListThatOutgrowsItsPageIsFollowed() {
    serve("page=1", "RECORDS; X-Total-Count: COUNT");
    count = 3;
    assertThat(read("").result().version()).as("a validator that growth would not change").isNull();

    count = 4;
    assertThat(read("").values()).isEqualTo(AddressRead.firstValues(4));
  }

  @Test
  void theAddressMayAskForTheFirstPageButNotForALaterOne() {
    serve("page=1", "RECORDS");
    assertThat(read("?page=1&per_page=3").values()).isEqualTo(AddressRead.firstValues(7));

    serve("page=1", "{'data': RECORDS, 'total': 7}");
    assertThatThrownBy(() -> read("?page=2")).hasMessageContaining("a later page");
    assertThat(read("?page=2", "paging", "page").values()).hasSize(4);
  }

  @Test
  void pagesFromZeroAndATotalOfPagesAreUnderstood() {
    serve("page=0", "RECORDS");
    assertThat(read("", "paging", "page").values()).isEqualTo(AddressRead.firstValues(7));
    assertThat(context.settled("paging")).contains("by page number, from page=0");

    serve("p=1", "{'data': RECORDS, 'n': 3}");
    assertThat(read("", "paging", "page", "page-param", "p", "total", "n").values()).hasSize(7);
  }

  @Test
  void anOffsetThatIsReallyAPageNumberIsNotBelieved() {
    count = 20;
    serve("offset=0", "{'data': RECORDS, 'has_more': MORE}");

    assertThatThrownBy(() -> read("")).isInstanceOf(RowkeepException.class);
  }

  @Test
  void aNextAddressOnAnotherHostGetsNoCredentials() {
    try (LoopbackOrigin other = new LoopbackOrigin()) {
      other.serve(Answer.json("{\"data\": [{\"v\": \"v3\"}]}"));
      serve("page=1", "{'data': RECORDS, 'next': '" + other.url("more") + "'}");

      assertThat(read("?k=secret", "bearer", "secret").values()).hasSize(4);
      assertThat(other.requests()).singleElement().asString().doesNotContain("secret");
    }
  }
}
