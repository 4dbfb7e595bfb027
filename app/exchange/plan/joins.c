/* Small numbers are the ids of every table, so they join only one that the header names. Words, and
 * numbers that are unlike amounts, also join the only table that has them all. */
#include "exchange/plan/joins.h"

#include "base/name.h"
#include "exchange/plan/key-column.h"
#include "exchange/plan/name-map.h"
#include "exchange/plan/owned-rows.h"
#include "exchange/plan/planning.h"
#include "model/headers.h"

#include <glib/gi18n.h>
#include <string.h>

enum { LEAST_TELLING_ID = 100, SAMPLE_ROWS = 50, LONGEST_ITEM = 256 };

/* A table's names: those in the project, and those of one column of a sheet. Either may be NULL. */
typedef struct {
  MsTable *table;
  const MsTable *present;
  MsSheetPlan *sheet;
  MsImportColumn *key;
  MsPhrase phrase;  /* of the table's name */
  guint32 nouns;    /* what else its rows are called */
  gint64 low, high; /* of the ids that are numbers */
} Names;

bool ms_name_means_none(const char *text) {
  static const char *const numbers[] = {"0", "-1", "0.0", "-1.0", NULL};
  return !text[strspn(text, "[](){}")] || (strchr("0-", *text) && g_strv_contains(numbers, text)) ||
         ms_word_is_nothing(text);
}

static bool knows(const Names *names, const char *text) {
  MsNumeral numeral;
  return (names->key && ms_column_has_name(names->sheet, names->key, text)) ||
         (names->present &&
          ms_table_find_row(names->present, ms_id_plain(text, &numeral)) != MS_NO_ROW);
}

static bool knows_items(const Names *names, const char *text) {
  char item[LONGEST_ITEM];
  guint count = 0;
  for (const char *at = text; ms_list_read_item(text, &at, item, sizeof item); count++)
    if (!knows(names, item))
      return false;
  return count > 0;
}

static bool knows_members(const Names *names, const MsSheetPlan *sheet, const char *text,
                          const MsListStyle *style) {
  g_autoptr(GArray) members = ms_cell_dup_members(sheet->owned.table, text, style);
  guint count = 0;
  for (guint i = 0; i < members->len; i++)
    count += knows(names, g_array_index(members, MsMember, i).fields[MS_FIELD_MEMBER]);
  return count > 0 && count * 2 >= members->len;
}

/* Stops after `patience` cells that are unknown. */
static MsNameMatch match(const Names *names, const MsSheetPlan *sheet, const MsImportColumn *column,
                         guint patience) {
  MsNameMatch found = {names->key, .is_list = ms_sheet_has_lists(sheet, column)};
  bool has_members = column->field == MS_FIELD_MEMBER;
  MsListStyle style = has_members ? ms_column_list_style(sheet, column) : (MsListStyle){0};
  for (guint row = 0; row < ms_sheet_n_rows(sheet) && found.n_unknown < patience; row++) {
    const char *text = ms_sheet_cell(sheet, column, row);
    if (*text && knows(names, text)) {
      found.n_known++;
    } else if (ms_name_means_none(text) || ms_word_is_error(text)) {
      continue;
    } else if (ms_text_may_be_list(text) && (has_members ? knows_members(names, sheet, text, &style)
                                                         : knows_items(names, text))) {
      found.n_known++;
      found.is_list = true;
    } else if (found.n_unknown++ == 0) {
      found.example = text;
    }
  }
  return found;
}

static guint32 nouns_of(const MsTable *table) {
  static const guint32 nouns[MS_TABLE_USER + 1] = {
      [MS_TABLE_BREEDS] = MS_NOUN(MONSTER) | MS_NOUN(BOSS),
      [MS_TABLE_ITEMS] = MS_NOUN(ITEM) | MS_NOUN(DROP),
      [MS_TABLE_SKILLS] = MS_NOUN(SKILL),
  };
  return nouns[ms_table_kind(table)];
}

static void add_names(GArray *all, const MsImportPlan *plan, MsTable *table, MsSheetPlan *sheet,
                      MsImportColumn *key) {
  const MsTable *present = ms_document_find_twin(plan->project, table);
  Names names = {table,
                 present && ms_table_n_stored_rows(present) > 0 ? present : NULL,
                 sheet,
                 key,
                 sheet ? sheet->phrase : ms_phrase_read(ms_table_name(table)),
                 nouns_of(table),
                 G_MAXINT64,
                 0};
  if (names.phrase.head && names.phrase.head < MS_NOUN_GROUP)
    names.nouns |= 1U << names.phrase.head;
  if (names.key || names.present)
    g_array_append_val(all, names);
}

/* Of `only`, or of every table if that is NULL. */
static GArray *dup_names(MsImportPlan *plan, const MsTable *only) {
  GArray *all = g_array_new(false, false, sizeof(Names));
  g_autoptr(GHashTable) imported = g_hash_table_new(NULL, NULL);
  for (guint i = 0; i < plan->sheets->len; i++) {
    MsSheetPlan *sheet = plan->sheets->pdata[i];
    if (!sheet->table || (only && sheet->table != only))
      continue;
    const GPtrArray *keys = ms_sheet_key_candidates(sheet);
    for (guint k = 0; k < keys->len; k++) {
      g_hash_table_add(imported, sheet->table);
      add_names(all, plan, sheet->table, sheet, keys->pdata[k]);
    }
  }
  for (guint i = 0; i < ms_document_n_tables(plan->draft); i++) {
    MsTable *table = ms_document_table(plan->draft, i);
    if ((!only || table == only) && !g_hash_table_contains(imported, table) &&
        ms_table_has_names(table))
      add_names(all, plan, table, NULL, NULL);
  }
  return all;
}

static bool can_be_key(const Names *names) {
  return !names->key ||
         (ms_sheet_key_candidates(names->sheet)->len == 1 &&
          ms_table_kind(names->table) != MS_TABLE_USER) ||
         ms_column_is_unique(names->sheet, names->key);
}

MsNameMatch ms_column_match_names(MsImportPlan *plan, MsSheetPlan *sheet, MsImportColumn *column,
                                  const MsTable *table) {
  g_autoptr(GArray) all = dup_names(plan, table);
  MsNameMatch best = match(&(Names){0}, sheet, column, G_MAXUINT);
  for (guint i = 0; i < all->len; i++) {
    const Names *names = &g_array_index(all, Names, i);
    MsNameMatch found =
        names->key != column && can_be_key(names) ? match(names, sheet, column, G_MAXUINT) : best;
    if (found.n_known > best.n_known)
      best = found;
  }
  return best;
}

/* What a column's first cells show. */
typedef struct {
  char *first;     /* name; NULL if it has none */
  gint64 number;   /* that name's, or 0 for a word */
  bool is_telling; /* its values would hardly be another table's names by chance */
  bool is_small;
} Sample;

static Sample take_sample(const MsSheetPlan *sheet, const MsImportColumn *column) {
  Sample sample = {0};
  bool varies = false, is_round = true;
  for (guint row = 0, seen = 0; row < ms_sheet_n_rows(sheet) && seen < SAMPLE_ROWS; row++) {
    const char *text = ms_sheet_cell(sheet, column, row);
    if (ms_name_means_none(text))
      continue;
    seen++;
    const char *item = text + strspn(text, "[({\" ");
    bool is_number = g_ascii_isdigit(*item) || *item == '-';
    gint64 number = is_number ? g_ascii_strtoll(item, NULL, 10) : 0;
    sample.is_small |= is_number && number < LEAST_TELLING_ID;
    is_round &= is_number && number % 5 == 0;
    if (!sample.first) {
      sample.first = g_strdup(text);
      sample.number = number;
    }
    varies |= !g_str_equal(text, sample.first);
    if (sample.is_small)
      break;
  }
  sample.is_telling =
      !sample.is_small && (column->phrase.tag == MS_NOUN_ID || (varies && !is_round));
  return sample;
}

static bool measures_something(const MsImportColumn *column) {
  const MsColumn *target = column->target;
  return (column->phrase.head >= MS_NOUN_COUNT && column->phrase.tag != MS_NOUN_ID) ||
         column->phrase.nouns & MS_NOUN(FLAG) ||
         (target && !ms_column_is_users(target) && !ms_column_named_table(target) &&
          ms_column_spec(target)->role != MS_ROLE_NAME);
}

/* How surely the header names the table; 0 if it does not. */
static guint rate_header(const Names *names, const MsSheetPlan *sheet,
                         const MsImportColumn *column) {
  enum { BY_NOUN = 2, BY_NAME = 4, BY_TARGET = 200 };
  const MsPhrase *header = &column->phrase;
  if (column->target && ms_column_named_table(column->target) == names->table)
    return BY_TARGET;
  /* Of two tables of skills, a monster's are those of "MonsterSkill". */
  guint is_ours =
      sheet != names->sheet && sheet->phrase.head && names->phrase.nouns >> sheet->phrase.head & 1;
  if (ms_phrase_ends_with(header, &names->phrase))
    return BY_NAME + (is_ours ? MS_STEM_SIZE : 0) + names->phrase.length;
  if (header->head && ms_phrase_is(header, names->nouns))
    return BY_NOUN + (is_ours && names->phrase.head == header->head ? MS_STEM_SIZE : 0);
  return names->key && header->length > 0 && ms_phrase_ends_with(header, &names->key->phrase) &&
         names->key->phrase.tag == MS_NOUN_ID;
}

static void measure_ids(Names *names) {
  for (guint row = 0; row < ms_sheet_n_rows(names->sheet); row++) {
    const char *text = ms_sheet_cell(names->sheet, names->key, row);
    gint64 id = 0;
    for (guint i = 0; i < 18 && g_ascii_isdigit(text[i]); i++)
      id = id * 10 + text[i] - '0';
    names->low = MIN(names->low, id);
    names->high = MAX(names->high, id);
    if (names->low < LEAST_TELLING_ID)
      return;
  }
}

/* The quick test of one cell, before a whole column is compared. */
static bool may_hold(Names *names, const Sample *sample, bool is_list) {
  if (!names->key)
    return false;
  if (names->low > names->high)
    measure_ids(names);
  if (sample->number ? names->low < LEAST_TELLING_ID || sample->number < names->low ||
                           sample->number > names->high
                     : names->low > 0)
    return false;
  return knows(names, sample->first) || (is_list && knows_items(names, sample->first));
}

typedef struct {
  const Names *names;
  MsNameMatch match;
  guint rating;
  const Names *rival; /* another table that fits as well */
} Choice;

static void consider(Choice *best, const Names *names, MsNameMatch found, guint rating) {
  if (found.n_known <= found.n_unknown)
    return;
  rating += found.n_unknown == 0 ? G_MAXUINT16 : 0;
  if (!best->names || rating > best->rating)
    *best = (Choice){names, found, rating};
  else if (rating == best->rating && names->table != best->names->table)
    best->rival = names;
}

static Choice choose_join(GArray *all, MsSheetPlan *sheet, MsImportColumn *column) {
  Choice best = {0};
  Sample sample = take_sample(sheet, column);
  g_autofree char *first = sample.first;
  bool is_list = first && ms_text_may_be_list(first);
  /* A type of 2 is seldom row 2. */
  if (!first || (sample.is_small && column->phrase.tag == MS_NOUN_TYPE))
    return best;
  for (guint i = 0; i < all->len; i++) {
    Names *names = &g_array_index(all, Names, i);
    guint rating = names->key == column ? 0 : rate_header(names, sheet, column);
    bool is_worth_comparing = rating > 0 ? best.rating <= rating + G_MAXUINT16
                                         : sample.is_telling && names->sheet != sheet &&
                                               best.rating <= G_MAXUINT16 && !best.rival &&
                                               may_hold(names, &sample, is_list);
    if (is_worth_comparing && can_be_key(names))
      consider(&best, names, match(names, sheet, column, rating > 0 ? SAMPLE_ROWS : 1), rating);
  }
  return best;
}

static void join(MsImportColumn *column, const MsTable *table, MsNameMatch found) {
  column->join = (MsJoin){table, found.key, found.is_list};
  if (found.key)
    found.key->n_referrers++;
}

/* The "skill_id" of a table of the user's called "EnemySkill" may well be another table's. */
static bool is_own_id(const MsSheetPlan *sheet, const MsImportColumn *column) {
  return ms_column_is_own_id(sheet, column) &&
         (column->phrase.length == 0 || ms_table_kind(sheet->table) != MS_TABLE_USER ||
          column->phrase.length == sheet->phrase.length);
}

static void find_join(GArray *all, MsSheetPlan *sheet, MsImportColumn *column) {
  if (ms_column_is_left_out(column) || column->index == MS_DERIVED || column->join.table ||
      measures_something(column) || is_own_id(sheet, column) ||
      (column->phrase.length == 0 && column->phrase.tag == MS_NOUN_NAME))
    return;
  Choice best = choose_join(all, sheet, column);
  if (!best.names)
    return;
  const char *table = ms_table_name(best.names->table);
  bool is_typed = column->target && ms_column_spec(column->target)->role != MS_ROLE_NAME;
  if (best.match.n_unknown == 0 && !best.rival) {
    if (!best.match.is_list || !*ms_column_list_style(sheet, column).pair)
      join(column, best.names->table, best.match);
  } else if (is_typed) {
    if (ms_column_named_table(column->target) == best.names->table)
      join(column, best.names->table, best.match);
  } else if (best.match.n_unknown > 0) {
    ms_notes_add(sheet->notes, MS_NOTE_WARNING,
                 _("“%s” is not joined to %s, which has no row “%s”."), column->header, table,
                 best.match.example);
  } else {
    ms_notes_add(sheet->notes, MS_NOTE_INFO, _("“%s” is not joined, as it fits both %s and %s."),
                 column->header, table, ms_table_name(best.rival->table));
  }
}

static bool follow_choices(MsImportPlan *plan, MsSheetPlan *sheet, MsEdit *edit, GError **error) {
  GHashTableIter entries;
  gpointer header, name;
  g_hash_table_iter_init(&entries, sheet->options->joins);
  while (g_hash_table_iter_next(&entries, &header, &name)) {
    MsImportColumn *column = ms_sheet_require_header(sheet, header, error);
    if (!column)
      return false;
    if (!*(char *)name)
      continue;
    const MsTable *table = ms_document_find_table(plan->draft, name);
    /* A kept file is read without the project's own tables. */
    if (!table && sheet->options->is_kept)
      table = ms_edit_add_table(edit, name);
    if (!table || !ms_table_has_names(table)) {
      g_set_error(error, MS_ERROR, MS_ERROR_INVALID,
                  _("“%s” cannot be joined to “%s”: there is no such table with named rows."),
                  column->header, (const char *)name);
      return false;
    }
    join(column, table, ms_column_match_names(plan, sheet, column, table));
    column->join.key = NULL;
  }
  return true;
}

static bool hand_out_choices(const MsImportPlan *plan, GError **error) {
  GHashTableIter entries;
  gpointer header, name;
  g_hash_table_iter_init(&entries, plan->joins);
  while (g_hash_table_iter_next(&entries, &header, &name)) {
    bool is_found = false;
    for (guint i = 0; i < plan->sheets->len; i++) {
      const MsSheetPlan *sheet = plan->sheets->pdata[i];
      const MsImportColumn *column = ms_sheet_find_header(sheet, header);
      is_found |= column != NULL;
      if (column)
        ms_name_map_set(sheet->options->joins, column->header, name);
    }
    if (!is_found) {
      g_set_error(error, MS_ERROR, MS_ERROR_INVALID, _("No sheet has a column “%s” to join."),
                  (const char *)header);
      return false;
    }
  }
  return true;
}

bool ms_plan_find_joins(MsImportPlan *plan, MsEdit *edit, GError **error) {
  if (!hand_out_choices(plan, error))
    return false;
  g_autoptr(GArray) all = dup_names(plan, NULL);
  for (guint i = 0; i < plan->sheets->len; i++) {
    MsSheetPlan *sheet = plan->sheets->pdata[i];
    if (!sheet->table || !sheet->source || ms_sheet_is_ours(sheet))
      continue;
    if (!follow_choices(plan, sheet, edit, error))
      return ms_sheet_blame(sheet, error);
    for (guint k = 0; !sheet->options->is_kept && k < sheet->columns->len; k++) {
      MsImportColumn *column = sheet->columns->pdata[k];
      if (!g_hash_table_contains(sheet->options->joins, column->header))
        find_join(all, sheet, column);
    }
  }
  return true;
}

const MsTable *ms_column_joined_table(const MsImportColumn *column) {
  return !column->join.key || column->join.key->is_key ? column->join.table : NULL;
}
