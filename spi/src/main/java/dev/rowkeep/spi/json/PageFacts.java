package dev.rowkeep.spi.json;

import dev.rowkeep.spi.ErrorCode;
import dev.rowkeep.spi.Remedy;
import dev.rowkeep.spi.RowkeepException;
import dev.rowkeep.spi.json.JsonTokens.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** What a reply says, in its fields and headers, about the longer list that it is a page of. */
public final class PageFacts {
  public static final String HEADER = "header:";

  /** What APIs send in place of a next address or token on their last page. */
  public static final Set<String> NO_NEXT = Set.of("", "0", "-1", "false", "null");

  /** What a fact tells, with the names that can mean nothing else and those that can. */
  @SuppressWarnings("ImmutableEnumChecker") // Its lists and sets are unmodifiable.
  public enum Role {
    /** The next page's address, token or number. */
    NEXT(
        """
        nexturl nexturi nextlink nexthref nextpath nextpageurl nextpageuri nextpagelink nextpagehref
        nextpagepath nextrecordsurl odatanextlink hydranext nextresults nextpagetoken nexttoken
        nextcursor nextpagecursor nextcursormark nextmarker nextafter nextstartingafter nextkey
        nextpageoffset nextoffset nextstart nextpage nextpagenumber continuationtoken continuation
        nextcontinuationtoken paginationtoken endcursor""",
        "next cursor after marker bookmark"),
    MORE(
        """
        hasmore hasnext hasnextpage hasmorepages hasmoreitems hasmoreresults hasmorerecords
        hasmoredata moreresults moreavailable morerecords moreitemsincollection istruncated
        exceededtransferlimit""",
        "more truncated"),
    LAST("islast islastpage", "last lastpage"),
    TOTAL(
        """
        totalcount totalresults totalrecords totalelements totalentries totalrows totalhits totaldocs
        totalrecordcount totalresultcount totalitemcount nbhits numfound odatacount numbermatched
        recordsfiltered hydratotalitems""",
        "total totalitems count found totalsize itemcount recordcount resultcount"),
    PAGES(
        "totalpages totalpage pagecount pagescount totalpagecount pagestotal nbpages numpages numberofpages lastpage",
        "pages maxpage"),
    PAGE("currentpage pagenumber pageindex pageno pagenum", "page number current"),
    OFFSET("startat startindex", "offset skip start"),
    SIZE("perpage pagesize hitsperpage itemsperpage resultsperpage maxresults", "limit size");

    private final List<String> names;
    private final Set<String> sureNames;

    Role(String sure, String unsure) {
      this.names = List.of((sure + " " + unsure).split("\\s+"));
      this.sureNames = FieldNames.words(sure);
    }
  }

  /**
   * @param field as the paging settings would name it
   * @param isSure false if it might mean something else, as a total may be money
   */
  public record Fact(Role role, String field, String text, boolean isNumber, boolean isSure) {
    public long number() {
      return Long.parseLong(text);
    }

    /** Its own name, without the path that leads to it. */
    public String name() {
      return field.substring(Math.max(field.lastIndexOf('.'), field.indexOf(':')) + 1);
    }

    /** In lower case, with no punctuation. */
    public String plainName() {
      return FieldNames.plain(name());
    }

    public boolean isHeader() {
      return field.startsWith(HEADER);
    }

    public boolean isAddress() {
      boolean mayBeRelative = !plainName().contains("token") && !plainName().contains("cursor");
      return text.matches("(?is)https?://.*")
          || (mayBeRelative && text.matches("(?s)\\.{0,2}/.*|.*\\?.*=.*"))
          || plainName().matches(".*(url|uri|link|href|path)");
    }

    /** What messages call it. */
    public String describe() {
      return (isHeader() ? "its header '" + name() : "its field '" + field) + "'";
    }
  }

  private static final Map<String, List<Role>> ROLES = new HashMap<>();

  static {
    for (Role role : Role.values()) {
      role.names.forEach(name -> ROLES.computeIfAbsent(name, n -> new ArrayList<>()).add(role));
    }
  }

  private static final Pattern ABOUT_PAGES =
      Pattern.compile(
          ".*pag(e|in).*|cursors?|links?|next|(result|response)?(meta|metadata|info)|attr");
  private static final Pattern ABOUT_OTHER_THINGS =
      Pattern.compile(".*(ratelimit|quota|usage|credit|shards|facet|aggregation).*|rate");
  private static final Pattern HEADER_PREFIX =
      Pattern.compile("^(x-)?(wp-|ms-|pagination-|paging-)?");
  private static final Pattern LINK = Pattern.compile("<([^>]*)>((?:\"[^\"]*\"|[^<\"]++)*)");
  private static final Pattern REL_NEXT =
      Pattern.compile("(?i);\\s*rel\\s*=\\s*(?:next\\b|\"(?:[^\"]* )?next[ \"])");
  private static final Pattern RANGE = Pattern.compile("(?!bytes)(?:\\w+ )?[-\\d*]+/(\\d+)");
  private static final Pattern PAIR = Pattern.compile("\"(\\w+)\"\\s*:\\s*\"?([^\",}]*)");
  private static final Pattern TOKEN = Pattern.compile("(?!\\d{4}-\\d\\d-)(?=.*\\d|.{12})\\S+");
  private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d{1,18}");

  private final List<Fact> facts = new ArrayList<>();

  private PageFacts() {}

  /** {@code headers} have their names in lower case. */
  public static PageFacts of(Map<String, String> headers) {
    PageFacts found = new PageFacts();
    headers.forEach(found::readHeader);
    found.facts.sort(Comparator.comparing(Fact::field));
    return found;
  }

  public static PageFacts of(Map<String, String> headers, JsonSketch root, RecordsPlace records) {
    PageFacts found = of(headers);
    if (root.is(Kind.OBJECT) && records.form() != RecordsPlace.Form.WHOLE) {
      found.readObject(root, "", "", true, records.path());
    } else if (!records.path().isEmpty() && root.items().size() == 2) {
      String path = records.path().equals("0") ? "1" : "0";
      JsonSketch beside = root.at(path).orElseThrow();
      found.note(path, "totalcount", beside, true);
      found.readObject(beside, path + ".", "", true, records.path());
    }
    return found;
  }

  static boolean knows(String name) {
    return ROLES.containsKey(FieldNames.plain(name));
  }

  private void readHeader(String name, String value) {
    String field = HEADER + name;
    switch (name) {
      case "link" ->
          LINK.matcher(value)
              .results()
              .filter(link -> REL_NEXT.matcher(link.group(2)).find())
              .limit(1)
              .forEach(link -> facts.add(new Fact(Role.NEXT, field, link.group(1), false, true)));
      case "content-range" ->
          note(field, "totalcount", text(RANGE.matcher(value).replaceFirst("$1")), true);
      case "x-pagination" ->
          PAIR.matcher(value)
              .results()
              .forEach(
                  pair ->
                      note(
                          field + "." + pair.group(1),
                          FieldNames.plain(pair.group(1)),
                          text(pair.group(2).strip()),
                          true));
      default -> {
        String plain = FieldNames.plain(HEADER_PREFIX.matcher(name).replaceFirst(""));
        // In a header it cannot be money.
        note(field, plain.equals("total") ? "totalcount" : plain, text(value.strip()), true);
      }
    }
  }

  private static JsonSketch text(String value) {
    return new JsonSketch(Kind.TEXT, value, 0, Map.of(), List.of());
  }

  /** In an object that {@code isNear} the records, even a name such as {@code total} counts. */
  private void readObject(
      JsonSketch object, String prefix, String ownName, boolean isNear, String recordsPath) {
    if (recordsPath.equals(prefix + RecordsPlace.EACH_FIELD)) {
      return;
    }
    boolean trusted =
        isNear || object.fields().keySet().stream().filter(PageFacts::knows).count() > 2;
    String listName = FieldNames.plain(recordsPath.substring(recordsPath.lastIndexOf('.') + 1));
    object
        .fields()
        .forEach(
            (name, value) -> {
              if (value.isScalar()) {
                note(
                    prefix + name,
                    meaning(ownName, name, listName, object, isNear),
                    value,
                    trusted);
              } else if (FieldNames.holdsLinks(name)) {
                value.items().forEach(link -> readLink(link, prefix + name));
              }
            });
    object
        .fields()
        .forEach(
            (name, value) -> {
              String plain = FieldNames.plain(name);
              boolean leadsToRecords = recordsPath.startsWith(prefix + name + ".");
              if (value.is(Kind.OBJECT) && (leadsToRecords || mayTellOfRecords(plain, value))) {
                boolean near =
                    leadsToRecords
                        || ABOUT_PAGES.matcher(plain).matches()
                        || (trusted && plain.equals("total"));
                readObject(value, prefix + name + ".", plain, near, recordsPath);
              }
            });
  }

  /** An object that has records of its own counts those. */
  private static boolean mayTellOfRecords(String name, JsonSketch object) {
    return !ABOUT_OTHER_THINGS.matcher(name).matches()
        && object.fields().entrySet().stream()
            .noneMatch(f -> f.getValue().is(Kind.LIST) && FieldNames.holdsRecords(f.getKey()));
  }

  /** The known name that a field amounts to where it stands. */
  private static String meaning(
      String holder, String name, String listName, JsonSketch object, boolean isNear) {
    String plain = FieldNames.plain(name);
    if (holder.startsWith("next") && ROLES.containsKey(holder + plain)) {
      return holder + plain;
    }
    boolean countsTheList =
        !listName.isEmpty()
            && (plain.equals("total" + listName) || plain.equals(listName + "count"));
    if (listName.equals("pages") && Role.PAGES.names.contains(plain)) {
      return "count";
    }
    boolean isWrapper =
        isNear
            && (plain.equals("pages") || plain.equals("next"))
            && (FieldNames.holdsRecords(listName)
                || object.fields().entrySet().stream()
                    .allMatch(f -> !f.getValue().isScalar() || FieldNames.isEnvelope(f.getKey())));
    return switch (plain) {
      case "pages" -> isWrapper ? "totalpages" : plain;
      case "next" ->
          isWrapper && TOKEN.matcher(object.field(name).text()).matches() ? "nextkey" : plain;
      case "value" -> holder.equals("total") ? "totalcount" : "";
      case "total" -> holder.equals("pages") ? "totalpages" : plain;
      case "current" -> holder.contains("pag") ? plain : "";
      case "number" -> object.fields().containsKey("size") ? plain : "";
      // Airtable's offset is a token.
      case "offset" -> object.field(name).text().matches("\\D\\S{11,}") ? "nexttoken" : plain;
      case "after" -> holder.contains("pag") || holder.contains("cursor") ? "endcursor" : plain;
      default -> countsTheList && !ROLES.containsKey(plain) ? "total" : plain;
    };
  }

  private void readLink(JsonSketch link, String path) {
    if (link.field("rel").text().equals("next") || link.field("relation").text().equals("next")) {
      note(
          path + ".next.href",
          "nexturl",
          link.field(link.fields().containsKey("url") ? "url" : "href"),
          true);
    }
  }

  private void note(String field, String name, JsonSketch value, boolean trusted) {
    String text = value.text();
    for (Role role : ROLES.getOrDefault(name, List.of())) {
      boolean isSure = role.sureNames.contains(name);
      boolean fits =
          switch (role) {
            case NEXT -> !NO_NEXT.contains(text);
            case MORE, LAST -> text.matches(isSure ? "(?i)true|false|1|0" : "true|false");
            default -> WHOLE_NUMBER.matcher(text).matches();
          };
      if (fits && (isSure || trusted)) {
        Fact fact = new Fact(role, field, text, value.is(Kind.NUMBER), isSure);
        if (role == Role.NEXT && text.equals("true")) {
          fact = new Fact(Role.MORE, field, text, false, true);
        } else if (role == Role.NEXT
            && (name.equals("cursor")
                || (name.equals("next") && (fact.isAddress() || field.contains("."))))) {
          fact = new Fact(role, field, text, fact.isNumber(), true);
        }
        facts.add(fact);
      }
    }
  }

  public List<Fact> all() {
    return facts;
  }

  /** The fact in that role which is most to be trusted. */
  public Optional<Fact> get(Role role) {
    return facts.stream()
        .filter(fact -> fact.role() == role)
        .min(
            Comparator.comparing((Fact fact) -> role == Role.NEXT && !fact.isAddress())
                .thenComparing(fact -> !fact.isSure())
                .thenComparing(fact -> role == Role.NEXT && fact.plainName().equals("cursor"))
                .thenComparing(fact -> role == Role.TOTAL ? -fact.number() : 0));
  }

  /** The flag that says whether more pages follow, if the reply has one. */
  public Optional<Fact> flag() {
    return facts.stream()
        .filter(fact -> fact.role() == Role.MORE || fact.role() == Role.LAST)
        .filter(fact -> fact.isSure() || saysMore(fact) || fact.role() == Role.LAST)
        .min(Comparator.comparing(fact -> !saysMore(fact)));
  }

  public static boolean saysMore(Fact flag) {
    return flag.text().matches("(?i)true|1") == (flag.role() != Role.LAST);
  }

  /** Whether the reply says where in the list it stands, or how long its pages are. */
  public boolean hasPosition() {
    return facts.stream()
        .anyMatch(f -> f.role() == Role.PAGE || f.role() == Role.OFFSET || f.role() == Role.SIZE);
  }

  /** What leaves no doubt that so many records are not the whole list. */
  public Optional<Fact> signOfMore(long records) {
    Optional<Fact> flag = flag();
    return get(Role.TOTAL)
        .filter(total -> total.number() > records)
        .filter(
            total ->
                total.isSure() || (hasPosition() && flag.isEmpty() && get(Role.PAGES).isEmpty()))
        .or(() -> get(Role.PAGES).filter(p -> p.number() > 1 && (p.isSure() || hasPosition())))
        .or(() -> flag.filter(PageFacts::saysMore))
        .or(() -> get(Role.NEXT).filter(next -> next.isSure() && flag.isEmpty()));
  }

  /** One page must not pass for the whole table. */
  public static RowkeepException onlyOnePage(String sign) {
    return new RowkeepException(
            ErrorCode.CUT_SHORT,
            "The reply is only a part of a longer list, as %s shows, and Rowkeep found no way to the rest."
                .formatted(sign),
            "Set the paging as the API's documentation describes it, or to none for this page alone.")
        .with(Remedy.set("paging").and("page-param", null), Remedy.set("paging", "none"));
  }
}
