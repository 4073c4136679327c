// Reads the data, and fills in each section of the report.

let report;
let listedPages;

async function readData() {
  const { type, textContent } = byId("data");
  if (type === "application/json") return JSON.parse(textContent);
  const characters = atob(textContent);
  const bytes = new Uint8Array(characters.length).map((_, index) => characters.charCodeAt(index));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// Returns the listed page at an address, if there is one.
function listedPage(address) {
  listedPages ??= new Map(report.pages.filter((page) => page.listed).map((page) => [page.loc, page]));
  return listedPages.get(address);
}

// Totals

function showHeader() {
  const addresses = report.sitemaps.length ? report.sitemaps : [report.base_url];
  const more = addresses.length > 3 && `and ${formatted(addresses.length - 3)} more`;
  byId("sitemaps").append(...separated([...addresses.slice(0, 3).map((address) => link(address)), more], " · "));
}

function tile(label, count, tone, onclick) {
  const number = make("strong", { className: count ? tone : "" }, formatted(count));
  return make("button", { onclick, disabled: !count }, number, " ", make("span", {}, label));
}

function jumpTo(section, control) {
  byId(section).scrollIntoView();
  control.focus({ preventScroll: true });
}

function showTotals(filters) {
  function pagesTile(name, tone = "") {
    const { label, count } = filters.get(name);
    return tile(label, count, tone, () => {
      byId("search").value = "";
      choose(name);
      jumpTo("pages", byId("status"));
    });
  }
  function diagnosticsTile(level, label) {
    const groups = report.diagnostics.filter((group) => group.level === level);
    const count = groups.reduce((sum, group) => sum + group.cases.length, 0);
    return tile(label, count, level, () => {
      byId("diagnostics-search").value = "";
      byId("diagnostics-search").oninput();
      jumpTo("diagnostics", document.querySelector(`details.${level} summary`));
    });
  }
  const tiles = byId("totals");
  if (report.pages.length) tiles.append(pagesTile("listed", "good"), pagesTile("left out"), pagesTile("undated"));
  if (filters.get("older").count) tiles.append(pagesTile("older", "warning"));
  tiles.append(diagnosticsTile("warning", "Warnings"), diagnosticsTile("notice", "Notices"));

  const { dated, translated, images, videos, news } = report.totals;
  const contents = [
    dated && `${counted(dated, "page")} with a date`,
    translated && `${counted(translated, "page")} with translations`,
    images && counted(images, "image"),
    videos && counted(videos, "video"),
    news && counted(news, "news article"),
  ];
  byId("contents").append(...separated(contents, " · "));
}

// Warnings and notices. A case is [where, line, problem].

const CASE_COLUMNS = [
  { name: "Where", key: ([where]) => where, cell: ([where]) => [shortLink(where)] },
  { name: "Line", key: ([, line]) => line, cell: ([, line]) => [line && make("span", { className: "line" }, line)] },
  // Not decoded, since the problem may be how an address is encoded.
  { name: "Problem", key: ([, , problem]) => problem, cell: ([, , problem]) => [isolated(problem)] },
];

// Returns the element for one code, and a function that narrows it to the cases that match a search.
function diagnosticGroup(group) {
  const hasLines = group.cases.some(([, line]) => line);
  const columns = CASE_COLUMNS.filter((column) => hasLines || column.name !== "Line");
  const table = new Table({ label: group.code, items: group.cases, columns, rowsShown: 10 });
  const count = make("span", { className: "count" });
  const meaning = make("span", { className: "meaning" }, ...withCode(group.meaning));
  const summary = make("summary", {}, badge(group.level, group.level), make("b", {}, group.code), meaning, count);
  const cure = make("p", {}, make("b", {}, "Fix: "), ...withCode(group.cure));
  const element = make("details", { className: group.level }, summary, cure, table.element);
  function narrow(search) {
    const matches = matcher(search);
    const textOf = ([where, line, problem]) => `${group.code} ${where}:${line ?? ""} ${problem}`;
    table.filter((oneCase) => !search || matches(searchable(textOf(oneCase))));
    count.textContent = formatted(table.found.length);
    element.hidden = !table.found.length;
  }
  return { element, narrow };
}

// Our own sentences mark names with backticks.
const withCode = (sentence) => sentence.split("`").map((part, index) => (index % 2 ? code(part) : part));

// A search finds an address in either spelling.
const searchable = (text) => (text.includes("%") ? `${text} ${decoded(text)}` : text).toLowerCase();

function showDiagnostics() {
  const warningsFirst = sortedBy(report.diagnostics, (group) => (group.level === "warning" ? 0 : 1), 1);
  const groups = warningsFirst.map(diagnosticGroup);
  const nothing = make("p", { className: "pager", role: "status" });
  const search = byId("diagnostics-search");
  search.oninput = () => {
    for (const group of groups) group.narrow(search.value);
    nothing.textContent = groups.every((group) => group.element.hidden) ? "Nothing matches." : "";
  };
  search.oninput();
  search.parentElement.hidden = groups.length < 5 && report.diagnostics.every((group) => group.cases.length <= 10);
  if (groups.length === 1) groups[0].element.open = true;
  byId("groups").append(...groups.map((group) => group.element), nothing);
  byId("diagnostics").hidden = !groups.length;
}

// Pages

const statusOf = (page) => (page.listed ? "listed" : page.reason ?? "left out");

function pageCell(page) {
  const opener = make("button", { ariaExpanded: false }, make("span", { dir: "ltr" }, shortened(page.loc)));
  return [opener, small(isolated(page.title ?? page.source))];
}

function statusCell(page) {
  const { target, rule } = page.reason_evidence ?? {};
  const level = page.diagnostics?.some((diagnostic) => diagnostic.level === "warning") ? "warning" : "notice";
  return [
    badge(page.listed ? "good" : "out", statusOf(page)),
    ...(page.diagnostics ? [" ", badge(level, counted(page.diagnostics.length, "message"))] : []),
    target ? small("→\u00a0", shortLink(target)) : small(code(rule)),
  ];
}

function dateCell(page) {
  if (!page.lastmod) return [page.listed && make("span", { className: "faint" }, "no date")];
  return [
    make("time", { dateTime: page.lastmod, title: readableDate(page.lastmod) }, page.lastmod.slice(0, 10)),
    small(page.date_source),
    page.older_than_original && badge("warning", "older than original"),
  ];
}

function mediaCell(page) {
  const listed = [
    page.images && counted(page.images, "image"),
    page.videos && counted(page.videos, "video"),
    page.news && "news",
  ];
  return [...separated(listed, ", "), small(page.dropped_media && `${formatted(page.dropped_media.length)} left out`)];
}

const hasMedia = (page) => page.images || page.videos || page.news || page.dropped_media;

// A column with `isKnown` is shown only if that holds for some page.
const PAGE_COLUMNS = [
  { name: "Page", key: (page) => shortened(page.loc), cell: pageCell },
  { name: "Status", key: statusOf, cell: statusCell },
  { name: "Date", key: (page) => Date.parse(page.lastmod), cell: dateCell },
  {
    name: "Language",
    isKnown: (page) => page.language,
    key: (page) => page.language,
    cell: (page) => [page.language, small(page.translated < 1 && `${percent(page.translated)} translated`)],
  },
  { name: "Media", isKnown: hasMedia, key: (page) => (page.images ?? 0) + (page.videos ?? 0), cell: mediaCell },
];

// Returns the choices of pages to show, by name.
function pageFilters() {
  const filters = new Map();
  function add(name, label, accepts) {
    filters.set(name, { label, accepts, count: report.pages.filter(accepts).length });
  }
  add("all", "All pages", () => true);
  add("listed", "Listed", (page) => page.listed);
  add("undated", "Without a date", (page) => page.listed && !page.lastmod);
  add("older", "Older than original", (page) => page.older_than_original);
  add("dropped media", "With media left out", (page) => page.dropped_media);
  add("messages", "With messages", (page) => page.diagnostics);
  add("left out", "Left out", (page) => !page.listed);
  for (const reason of Object.keys(report.reasons)) {
    add(reason, `Left out: ${reason}`, (page) => page.reason === reason);
  }
  return filters;
}

function choose(filterName) {
  byId("status").value = filterName;
  byId("status").onchange();
}

// Returns the text in which a search looks for a page. It is made at the first search, and kept.
function searchText(page) {
  if (!page.searchText) {
    const evidence = [...Object.values(page.reason_evidence ?? {}), ...Object.values(page.date_evidence ?? {})];
    page.searchText = searchable([page.loc, page.title, page.source, page.reason, page.lastmod, ...evidence].join(" "));
  }
  return page.searchText;
}

function reasonButton([reason, count]) {
  const onclick = () => choose(byId("status").value === reason ? "all" : reason);
  return make("button", { value: reason, onclick }, `${reason} `, make("b", {}, formatted(count)));
}

function showPages(filters) {
  const columns = PAGE_COLUMNS.filter((column) => !column.isKnown || report.pages.some(column.isKnown));
  const table = new Table({ label: "Pages", items: report.pages, columns, rowsShown: 50, details: evidenceOf });
  const [search, status] = [byId("search"), byId("status")];
  for (const [name, { label, count }] of filters) {
    if (count || name === "all") status.append(new Option(`${label} (${formatted(count)})`, name));
  }
  const reasonButtons = Object.entries(report.reasons).map(reasonButton);
  if (reasonButtons.length) byId("reasons").append("Left out:", ...reasonButtons);
  search.oninput = status.onchange = () => {
    const [words, { accepts }] = [search.value, filters.get(status.value)];
    const matches = matcher(words);
    table.filter((page) => accepts(page) && (!words || matches(searchText(page))));
    for (const button of reasonButtons) button.ariaPressed = button.value === status.value;
  };
  choose("all");
  byId("pages").append(table.element);
  byId("pages").hidden = !report.pages.length;
}

// Translations

const hreflangs = new Map();

// Returns a language's code as alternates spell it: pt-BR for pt_br.
function asHreflang(language) {
  if (!hreflangs.has(language)) {
    try {
      hreflangs.set(language, Intl.getCanonicalLocales(language.replaceAll("_", "-"))[0]);
    } catch {
      hreflangs.set(language, language);
    }
  }
  return hreflangs.get(language);
}

// Returns one set for each group of translations, and for each page that has none.
function translationSets() {
  const sets = new Map();
  for (const page of report.pages) {
    if (!page.listed || !(page.language || page.alternates)) continue;
    const { "x-default": main, ...links } = page.alternates ?? { [asHreflang(page.language)]: page.loc };
    const key = Object.values(links).sort().join(" ");
    if (!sets.has(key)) sets.set(key, { loc: main ?? page.original ?? page.loc, links });
  }
  return [...sets.values()];
}

function languageColumn(language) {
  function stateOf(set) {
    if (!set.links[language]) return "missing";
    return listedPage(set.links[language])?.older_than_original ? "older" : "present";
  }
  function cell(set) {
    const state = stateOf(set);
    if (state === "missing") return [badge("out", state)];
    const element = link(set.links[language], state === "older" ? badge("warning", state) : "✓");
    element.title = element.ariaLabel = `${language}, ${state}: ${shortened(set.links[language])}`;
    return [element];
  }
  return { name: language, key: stateOf, cell };
}

function showTranslations() {
  const sets = translationSets();
  const languages = [...new Set(sets.flatMap((set) => Object.keys(set.links)))].sort();
  byId("languages").hidden = languages.length < 2;
  const pageColumn = { name: "Page", key: (set) => shortened(set.loc), cell: (set) => [shortLink(set.loc)] };
  const columns = [pageColumn, ...languages.map(languageColumn)];
  const table = new Table({ label: "Translations", items: sets, columns, rowsShown: 25 });
  const gaps = byId("gaps");
  gaps.onchange = () => {
    const wantsAll = !gaps.checked;
    table.filter((set) => wantsAll || languages.some((language) => !set.links[language]));
  };
  gaps.onchange();
  byId("languages").append(table.element);
}

async function showReport() {
  report = await readData();
  const filters = pageFilters();
  showHeader();
  showTotals(filters);
  showDiagnostics();
  showPages(filters);
  showTranslations();
  byId("loading").hidden = true;
  document.querySelector("main").hidden = false;
}

showReport().catch((error) => {
  byId("loading").textContent = `This browser can't show the report (${error.message}). Try a newer one.`;
  throw error;
});
