/* The column that names the rows: which it is, its ids, and its blank and repeated names. */
#include "exchange/plan/key-column.h"

#include "base/name.h"
#include "base/number.h"
#include "exchange/plan/owned-rows.h"
#include "exchange/plan/planning.h"
#include "model/headers.h"

#include <glib/gi18n.h>
#include <string.h>

static bool read_id(const char *text, MsNumeral *numeral) {
  return ms_numeral_read(text, '.', numeral) && numeral->whole && !numeral->lossy &&
         !numeral->percent && !strpbrk(text, "eE+ ");
}

/* A spreadsheet writes the id 1001 as "1001.0" or "1,001" too. Stage "1.10" is a name. */
static void tidy_ids(MsSheetPlan *sheet) {
  MsNumeral numeral;
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++) {
    const char *text = ms_sheet_cell(sheet, sheet->key, row);
    if (*text && ms_numeral_plain(text) != MS_PLAIN_WHOLE && !read_id(text, &numeral) &&
        !ms_word_is_error(text))
      return;
  }
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++) {
    const char *text = ms_sheet_cell(sheet, sheet->key, row);
    if (!ms_numeral_plain(text) && read_id(text, &numeral))
      ms_sheet_replace(sheet, sheet->key, row, numeral.text);
  }
}

const char *ms_id_plain(const char *text, MsNumeral *numeral) {
  const char *end = text;
  while (g_ascii_isdigit(*end))
    end++;
  return end > text && (*end == '.' || *end == ',') && read_id(text, numeral) ? numeral->text
                                                                              : text;
}

/* Fills `seen` with the column's texts, and counts those that are blank or repeated. */
static guint count_bad(MsSheetPlan *sheet, MsImportColumn *column, GHashTable *seen,
                       bool respells) {
  guint count = 0;
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++) {
    MsNumeral numeral;
    const char *text = ms_sheet_cell(sheet, column, row);
    if (respells && ms_id_plain(text, &numeral) != text) {
      text = g_string_chunk_insert(sheet->texts, numeral.text);
      column->has_respelt_names = true;
    }
    count += !*text || (!g_hash_table_add(seen, (gpointer)text) && !ms_word_is_error(text));
  }
  return count;
}

bool ms_column_is_unique(MsSheetPlan *sheet, MsImportColumn *column) {
  if (!column->names) {
    column->names = g_hash_table_new(ms_name_hash, ms_name_equal);
    column->n_bad_names = count_bad(sheet, column, column->names, true);
  }
  return column->n_bad_names == 0;
}

bool ms_column_has_name(MsSheetPlan *sheet, MsImportColumn *column, const char *name) {
  MsNumeral numeral;
  ms_column_is_unique(sheet, column);
  return g_hash_table_contains(column->names, ms_id_plain(name, &numeral));
}

static bool is_about_its_rows(const MsSheetPlan *sheet, const MsPhrase *header) {
  return header->number == MS_NO_NUMBER &&
         (header->length == 0 || ms_phrase_ends_with(&sheet->phrase, header) ||
          (header->nouns == MS_NOUN(MONSTER) && ms_sheet_holds_units(sheet)) ||
          (header->head && header->nouns == 1U << sheet->phrase.head));
}

/* Unreal heads the names of a DataTable's rows so. */
static bool is_unreal_key(const MsImportColumn *column) {
  return g_str_equal(column->header, MS_UNREAL_KEY);
}

bool ms_column_is_own_id(const MsSheetPlan *sheet, const MsImportColumn *column) {
  return is_unreal_key(column) ||
         (column->phrase.tag == MS_NOUN_ID && is_about_its_rows(sheet, &column->phrase));
}

/* A stat is there to be tuned, and a row that it named would then be taken for a new one. Only
 * amounts that rise from row to row, as the bounds of tiers do, name the rows of a user's table. */
static bool is_tunable(const MsSheetPlan *sheet, const MsImportColumn *column) {
  const MsPhrase *header = &column->phrase;
  guint n_rows = ms_sheet_n_rows(sheet);
  bool is_amount = (!header->tag && ms_phrase_is(header, MS_NOUN(AMOUNT) | MS_NOUN(PRICE))) ||
                   ms_header_means(column->header, "hp") ||
                   ms_header_means(column->header, "damage");
  if (ms_table_kind(sheet->table) != MS_TABLE_USER || ms_sheet_is_ours(sheet) || n_rows == 0 ||
      !is_amount)
    return false;
  bool rises = n_rows > 1;
  double last = -G_MAXDOUBLE, number = 0;
  for (guint row = 0; row < n_rows; row++) {
    if (!ms_number_parse(ms_sheet_cell(sheet, column, row), &number))
      return false;
    rises &= number > last;
    last = number;
  }
  return !rises;
}

typedef enum { BY_UNREAL, BY_NAME, BY_PLACE, BY_ID, BY_OTHER_NAME, N_CLAIMS } Claim;

static bool has_claim(const MsSheetPlan *sheet, const MsImportColumn *column, Claim claim,
                      bool is_first) {
  const char *chosen = g_hash_table_lookup(sheet->options->targets, column->header);
  if ((chosen && !*chosen) || column->is_folded || column->field >= MS_FIELD_MEMBER ||
      column->index == MS_DERIVED)
    return false;
  switch (claim) {
  case BY_UNREAL:
    return is_unreal_key(column);
  case BY_NAME:
    return chosen ? ms_name_equal(chosen, "name") : ms_header_means(column->header, "name");
  case BY_PLACE:
    return is_first;
  case BY_ID:
    return ms_column_is_own_id(sheet, column);
  default:
    return column->phrase.tag == MS_NOUN_NAME && is_about_its_rows(sheet, &column->phrase);
  }
}

/* The one that has most of the names that the project has for the table's rows; or NULL. */
static MsImportColumn *find_present_key(const MsSheetPlan *sheet, const MsTable *present) {
  enum { SAMPLE_ROWS = 200 };
  guint n_rows = MIN(ms_sheet_n_rows(sheet), SAMPLE_ROWS);
  guint most = MIN(n_rows, ms_table_n_stored_rows(present)) / 2;
  MsImportColumn *best = NULL;
  for (guint i = 0; ms_table_n_stored_rows(present) > 0 && i < sheet->candidates->len; i++) {
    guint count = 0;
    for (guint row = 0; row < n_rows; row++)
      count += ms_table_find_row(present, ms_sheet_cell(sheet, sheet->candidates->pdata[i], row)) !=
               MS_NO_ROW;
    best = count > most ? sheet->candidates->pdata[i] : best;
    most = MAX(most, count);
  }
  return best;
}

/* The header of a key that is not open to choice; "" for none, and NULL if it is open. */
static const char *find_fixed_key(const MsSheetPlan *sheet) {
  const char *recalled = g_strcmp0(sheet->recalled.table, ms_table_name(sheet->table)) == 0
                             ? sheet->recalled.key
                             : NULL;
  const MsImportColumn *owner = ms_sheet_find_field(sheet, MS_FIELD_OWNER, 0);
  if (!ms_table_role_column(sheet->table, MS_ROLE_NAME))
    return "";
  if (sheet->options->key)
    return sheet->options->key;
  if (owner && ms_table_kind(sheet->table) == MS_TABLE_ENCOUNTERS)
    return owner->header;
  if (ms_sheet_is_ours(sheet) && ms_table_kind(sheet->table) == MS_TABLE_USER) {
    const MsImportColumn *names = ms_sheet_find_header(sheet, "name");
    if (ms_sheet_n_rows(sheet) > 0 && !(names && ms_sheet_has_values(sheet, names->index)))
      return "";
  }
  if (recalled && !ms_sheet_is_ours(sheet) && (!*recalled || ms_sheet_find_header(sheet, recalled)))
    return recalled;
  return ms_table_has_names(sheet->table) || ms_sheet_is_ours(sheet) ? NULL : "";
}

const GPtrArray *ms_sheet_key_candidates(MsSheetPlan *sheet) {
  enum { MOST = 4 };
  if (sheet->candidates)
    return sheet->candidates;
  GPtrArray *candidates = sheet->candidates = g_ptr_array_new();
  const char *fixed = find_fixed_key(sheet);
  for (Claim claim = 0; !fixed && claim < N_CLAIMS; claim++) {
    bool is_first = true;
    for (guint i = 0;
         i < sheet->columns->len && candidates->len < (ms_sheet_is_ours(sheet) ? 1 : MOST); i++) {
      MsImportColumn *column = sheet->columns->pdata[i];
      if (has_claim(sheet, column, claim, is_first) &&
          !(claim == BY_PLACE && is_tunable(sheet, column)) &&
          !g_ptr_array_find(candidates, column, NULL))
        g_ptr_array_add(candidates, column);
      is_first &= !has_claim(sheet, column, BY_PLACE, true);
    }
  }
  const MsTable *present =
      candidates->len > 1 ? ms_document_find_twin(sheet->namer, sheet->table) : NULL;
  MsImportColumn *only = fixed     ? (*fixed ? ms_sheet_find_header(sheet, fixed) : NULL)
                         : present ? find_present_key(sheet, present)
                                   : NULL;
  if (only) {
    g_ptr_array_set_size(candidates, 0);
    g_ptr_array_add(candidates, only);
  }
  return candidates;
}

/* In a table of the user's, a column that names another table's rows is no key, even if it happens
 * to name each once. */
static MsImportColumn *find_key(MsSheetPlan *sheet, MsImportColumn *named) {
  const GPtrArray *candidates = ms_sheet_key_candidates(sheet);
  bool is_users = ms_table_kind(sheet->table) == MS_TABLE_USER;
  if (candidates->len == 0 || find_fixed_key(sheet) || (candidates->len == 1 && !is_users))
    return candidates->len > 0 ? candidates->pdata[0] : NULL;
  MsImportColumn *usual = named && !is_unreal_key(candidates->pdata[0]) &&
                                  g_ptr_array_find((GPtrArray *)candidates, named, NULL)
                              ? named
                              : candidates->pdata[0];
  if (ms_sheet_is_ours(sheet) || sheet->options->number_keys)
    return usual;
  MsImportColumn *best = NULL;
  for (guint i = 0; i <= candidates->len; i++) {
    MsImportColumn *column = i == 0 ? usual : candidates->pdata[i - 1];
    bool is_fit = column->n_referrers > 0 ||
                  (!(is_users && column->join.table) &&
                   (column == usual || !column->target || ms_column_is_users(column->target)));
    if (is_fit && (!best || column->n_referrers > best->n_referrers) &&
        ms_column_is_unique(sheet, column))
      best = column;
  }
  return best || (is_users && ms_table_n_rows(sheet->table) == 0) ? best : usual;
}

static void note_key(MsSheetPlan *sheet, const MsImportColumn *key, const MsImportColumn *named) {
  if (find_fixed_key(sheet) || ms_sheet_is_ours(sheet))
    return;
  if (!key)
    ms_notes_add(sheet->notes, MS_NOTE_INFO,
                 _("It has no key, as no name or id tells its rows apart."));
  else if (key->n_referrers > 0 && key != named)
    ms_notes_add(sheet->notes, MS_NOTE_INFO, _("“%s” is the key, as other columns refer to it."),
                 key->header);
  else if (named && key != named && named->n_bad_names > 0)
    ms_notes_add(sheet->notes, MS_NOTE_INFO,
                 _("“%s” is the key, as “%s” is blank or repeated in some rows."), key->header,
                 named->header);
}

/* Offers any column in place of a key with faults. */
static void note_better_key(MsSheetPlan *sheet) {
  for (guint i = 0; i < sheet->columns->len; i++) {
    MsImportColumn *column = sheet->columns->pdata[i];
    bool is_better = !column->target && ms_column_is_unique(sheet, column);
    g_clear_pointer(&column->names, g_hash_table_unref);
    if (is_better) {
      ms_notes_add(sheet->notes, MS_NOTE_WARNING,
                   _("“%s” differs in every row, so it could be the key."), column->header);
      return;
    }
  }
}

static void number_keys(MsSheetPlan *sheet) {
  g_autoptr(GHashTable) counts = g_hash_table_new(ms_name_hash, ms_name_equal);
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++) {
    const char *text = ms_sheet_cell(sheet, sheet->key, row);
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(counts, text)) + 1;
    for (; (number > 1 && !ms_word_is_error(text)) || !*text; number++) {
      g_autofree char *name = g_strdup_printf("%s %u", *text ? text : "unnamed", number);
      if (!g_hash_table_contains(sheet->keys, name)) {
        ms_sheet_replace(sheet, sheet->key, row, name);
        g_hash_table_add(sheet->keys, (gpointer)sheet->key->texts[row]);
        break;
      }
    }
    g_hash_table_insert(counts, (gpointer)text, GUINT_TO_POINTER(number));
  }
}

/* Between the rows, a total cannot be told from a monster of that name. */
static void note_subtotals(MsSheetPlan *sheet) {
  for (const char *const *word = ms_total_words; *word; word++)
    if (g_hash_table_contains(sheet->keys, *word) && !ms_sheet_is_ours(sheet))
      ms_notes_add(sheet->notes, MS_NOTE_WARNING,
                   _("A row called “%s” came in as data. If it holds totals, delete it."), *word);
}

static void check_keys(MsSheetPlan *sheet, const MsImportColumn *read) {
  if (!ms_sheet_is_ours(sheet))
    tidy_ids(sheet);
  bool is_listed = read->names && !read->has_respelt_names && !sheet->key->texts;
  sheet->keys =
      is_listed ? g_hash_table_ref(read->names) : g_hash_table_new(ms_name_hash, ms_name_equal);
  guint count = is_listed ? read->n_bad_names : count_bad(sheet, sheet->key, sheet->keys, false);
  if (sheet->raw->kind == MS_RAW_TYPED)
    return;
  sheet->n_bad_keys = count;
  note_subtotals(sheet);
  if (count == 0)
    return;
  if (sheet->options->number_keys) {
    number_keys(sheet);
    ms_notes_add(sheet->notes, MS_NOTE_INFO,
                 ngettext("%u blank or repeated name was numbered.",
                          "%u blank or repeated names were numbered.", count),
                 count);
    return;
  }
  ms_notes_add(sheet->notes, MS_NOTE_WARNING,
               ngettext("%u row has a blank or repeated name, and comes in as a problem.",
                        "%u rows have a blank or repeated name, and come in as problems.", count),
               count);
  note_better_key(sheet);
}

bool ms_sheet_choose_key(MsSheetPlan *sheet, GError **error) {
  const char *chosen = sheet->options->key;
  if (chosen && *chosen && !ms_sheet_require_header(sheet, chosen, error))
    return false;
  MsColumn *name = ms_table_role_column(sheet->table, MS_ROLE_NAME);
  if (name && chosen && !*chosen && ms_table_kind(sheet->table) != MS_TABLE_USER) {
    g_set_error(error, MS_ERROR, MS_ERROR_INVALID, _("the rows of %s need a key."),
                ms_table_name(sheet->table));
    return false;
  }
  MsImportColumn *named = ms_sheet_find_target(sheet, name), *key = find_key(sheet, named);
  note_key(sheet, key, named);
  if (named && named != key) {
    named->target = NULL;
    named->chosen_name = !ms_sheet_has_values(sheet, named->index) && !key ? ""
                         : named->join.table                               ? NULL
                                                                           : MS_DISPLAY_NAME;
  }
  sheet->key = key;
  /* A level that names the rows is still their level. */
  if (key && key != named && (key->target || (key->chosen_name && *key->chosen_name))) {
    sheet->key = ms_sheet_add_column(sheet, key->header, key->index);
    sheet->key->repeats = key;
  }
  if (key) {
    key->is_key = true;
    sheet->key->target = name;
    check_keys(sheet, key);
  }
  for (MsRole role = MS_ROLE_NAME; role < MS_N_ROLES; role++)
    sheet->roles[role] = ms_sheet_find_target(sheet, ms_table_role_column(sheet->table, role));
  return true;
}
