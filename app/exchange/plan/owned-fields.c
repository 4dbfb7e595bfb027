/* What the columns of a sheet of waves or drops say, and the units that they say it in. */
#include "base/name.h"
#include "base/numeral.h"
#include "exchange/plan/owned-rows.h"
#include "exchange/plan/planning.h"
#include "formula/formula.h"
#include "model/headers.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define ENDS (MS_NOUN(LEAST) | MS_NOUN(MOST))

/* Kept files spell their fields by these names. */
static const struct {
  const char *name;
  guint32 nouns; /* all that its header says, besides what it is of */
  bool of_slots, of_drops;
} fields[MS_N_FIELDS] = {
    [MS_FIELD_NONE] = {""},
    [MS_FIELD_OWNER] = {"owner"},
    [MS_FIELD_GROUP] = {"group"},
    [MS_FIELD_AREA] = {"area"},
    [MS_FIELD_WAVE] = {"wave"},
    [MS_FIELD_MEMBER] = {"member"},
    [MS_FIELD_COUNT] = {"count", MS_NOUN(COUNT), true, true},
    [MS_FIELD_LEAST_COUNT] = {"min_count", MS_NOUN(LEAST), true, true},
    [MS_FIELD_MOST_COUNT] = {"max_count", MS_NOUN(MOST), true, true},
    [MS_FIELD_LEVEL] = {"level", MS_NOUN(LEVEL), true},
    [MS_FIELD_LEAST_LEVEL] = {"min_level", MS_NOUN(LEVEL) | MS_NOUN(LEAST), true},
    [MS_FIELD_MOST_LEVEL] = {"max_level", MS_NOUN(LEVEL) | MS_NOUN(MOST), true},
    [MS_FIELD_CHANCE] = {"chance", MS_NOUN(CHANCE), false, true},
    [MS_FIELD_WEIGHT] = {"weight", MS_NOUN(WEIGHT), true, true},
    [MS_FIELD_TIME] = {"time", MS_NOUN(TIME), true},
    [MS_FIELD_INTERVAL] = {"interval", MS_NOUN(INTERVAL), true},
    [MS_FIELD_HP_SCALE] = {"hp_scale"},
    [MS_FIELD_DAMAGE_SCALE] = {"damage_scale"},
    [MS_FIELD_TOTAL] = {"total_weight"},
};

const char *ms_field_name(const MsTable *table, MsOwnedField field) {
  if (field == MS_FIELD_OWNER)
    return ms_column_name(ms_table_role_column(table, MS_ROLE_OWNER));
  if (field == MS_FIELD_MEMBER)
    return ms_table_kind(table) == MS_TABLE_SLOTS ? "breed" : "item";
  return fields[field].name;
}

MsOwnedField ms_header_field(const char *text, const MsPhrase *header, const MsTable *table) {
  bool of_slots = ms_table_kind(table) == MS_TABLE_SLOTS;
  if (of_slots && ms_header_means(text, "hpscale"))
    return MS_FIELD_HP_SCALE;
  /* What is a skill's `scale` elsewhere; but a wave's own "scale" is a size. */
  if (of_slots && (ms_header_means(text, "damagescale") ||
                   (ms_header_means(text, "scale") && !ms_name_equal(text, "scale"))))
    return MS_FIELD_DAMAGE_SCALE;
  guint32 members = MS_NOUN(MONSTER) | MS_NOUN(BOSS) | MS_NOUN(UNIT) | MS_NOUN(TROOP);
  /* "wave_monster_count" counts monsters, but "wave_count" does not. */
  guint32 subjects = !of_slots                 ? MS_NOUN(ITEM) | MS_NOUN(DROP)
                     : header->nouns & members ? members | MS_NOUN(WAVE)
                                               : 0;
  guint32 nouns = header->nouns & ~subjects & ~MS_NOUN(FILLER);
  if (nouns & ENDS)
    nouns &= ~MS_NOUN(COUNT);
  if (of_slots && nouns == MS_NOUN(CHANCE))
    nouns = MS_NOUN(WEIGHT);
  if (nouns == (MS_NOUN(INTERVAL) | MS_NOUN(TIME)))
    nouns = MS_NOUN(INTERVAL);
  for (MsOwnedField field = MS_FIELD_COUNT; field < MS_N_FIELDS && !header->tag; field++)
    if (nouns == fields[field].nouns &&
        (of_slots ? fields[field].of_slots : fields[field].of_drops))
      return field;
  return MS_FIELD_NONE;
}

char *ms_column_dup_field(const MsImportColumn *column) {
  return g_strdup_printf("%s %u", fields[column->field].name, column->group);
}

MsOwnedField ms_field_read(const char *text, guint *group) {
  for (MsOwnedField field = MS_FIELD_OWNER; text && field < MS_N_FIELDS; field++) {
    gsize length = strlen(fields[field].name);
    if (!g_str_has_prefix(text, fields[field].name) || text[length] != ' ')
      continue;
    if (group)
      *group = (guint)g_ascii_strtoull(text + length, NULL, 10);
    return field;
  }
  return MS_FIELD_NONE;
}

MsImportColumn *ms_sheet_find_field(const MsSheetPlan *sheet, MsOwnedField field, guint group) {
  MsImportColumn *shared = NULL;
  for (guint i = 0; field && i < sheet->columns->len; i++) {
    MsImportColumn *column = sheet->columns->pdata[i];
    if (column->field == field && column->group == group)
      return column;
    if (column->field == field && column->group == 0)
      shared = column;
  }
  return shared;
}

typedef struct {
  double least, least_positive, most;
  bool has_percent;
} Extent;

static Extent measure(const MsSheetPlan *sheet, const MsImportColumn *column) {
  Extent extent = {INFINITY, INFINITY, -INFINITY};
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++) {
    MsNumeral numeral;
    if (!ms_sheet_read_numeral(sheet, column, row, &numeral))
      continue;
    double number = g_ascii_strtod(numeral.text, NULL);
    extent.least = MIN(extent.least, number);
    extent.least_positive = number > 0 ? MIN(extent.least_positive, number) : extent.least_positive;
    extent.most = MAX(extent.most, number);
    extent.has_percent |= numeral.percent;
  }
  return extent;
}

/* What a formula must do to the column's numbers for them to be in our unit; NULL if they are. */
static const char *find_conversion(const MsSheetPlan *sheet, const MsImportColumn *column) {
  enum { LEAST_MILLISECONDS = 100 };
  static const struct {
    double most;
    const char *conversion;
  } chances[] = {{1, "*100"},   {100, NULL},    {1e3, "/10"},
                 {1e4, "/100"}, {1e5, "/1000"}, {1e6, "/10000"}};
  Extent extent = measure(sheet, column);
  switch (column->field) {
  case MS_FIELD_CHANCE:
    for (gsize i = 0; i < G_N_ELEMENTS(chances) && !extent.has_percent && extent.most > 0; i++)
      if (extent.most <= chances[i].most)
        return chances[i].conversion;
    return NULL;
  case MS_FIELD_TIME:
  case MS_FIELD_INTERVAL:
    return extent.most >= 1000 && extent.least_positive >= LEAST_MILLISECONDS ? "/1000" : NULL;
  case MS_FIELD_WAVE:
    return extent.least == 0 ? "+1" : NULL;
  case MS_FIELD_WEIGHT:
    return extent.has_percent ? "" : NULL;
  default:
    return NULL;
  }
}

/* `parts` go before, between and after the columns' names. */
static void guess(MsSheetPlan *sheet, const char *name, const char *const parts[3],
                  MsImportColumn *first, MsImportColumn *second) {
  const MsColumn *stat = ms_sheet_find_column(sheet, name);
  if (!stat || ms_sheet_find_target(sheet, stat) || ms_column_is_left_out(first) ||
      (second && ms_column_is_left_out(second)))
    return;
  GString *formula = g_string_new(parts[0]);
  ms_formula_append_name(formula, first->header);
  g_string_append(formula, parts[1]);
  if (second)
    ms_formula_append_name(formula, second->header);
  g_hash_table_insert(sheet->guesses, g_strdup(name),
                      g_string_free(g_string_append(formula, parts[2]), false));
}

static void map_field(MsSheetPlan *sheet, MsImportColumn *column) {
  const char *name = ms_field_name(sheet->table, column->field);
  MsColumn *target = ms_sheet_find_column(sheet, name);
  if (!target || ms_column_is_users(target) || column->target == target)
    return;
  /* The unit stays as it was first taken, whatever numbers come later. */
  const char *was = g_hash_table_lookup(sheet->recalled.targets, column->header);
  const char *conversion = was && !*was ? NULL : find_conversion(sheet, column);
  if (conversion) {
    column->chosen_name = column->chosen_name ? column->chosen_name : column->header;
    guess(sheet, name, (const char *[]){"=", conversion, ""}, column, NULL);
  } else if (!column->target && !column->chosen_name && !ms_sheet_find_target(sheet, target)) {
    column->target = target;
  }
}

/* A column of slots that is named like a stat replaces it, but a wave's "exp" may be its reward,
 * and its "hp" a factor. */
static void keep_from_stats(MsSheetPlan *sheet, MsImportColumn *column) {
  const MsTable *breeds = ms_document_table(ms_table_document(sheet->table), MS_TABLE_BREEDS);
  const MsColumn *stat = ms_table_find_column(breeds, column->header);
  if (!stat || ms_column_is_users(stat) || column->target || column->chosen_name ||
      ms_table_find_column(sheet->table, column->header))
    return;
  g_autofree char *name = g_strconcat(column->header, MS_IMPORTED_SUFFIX, NULL);
  column->chosen_name = g_string_chunk_insert(sheet->texts, name);
  if (ms_type_is_numeric(ms_column_spec(stat)->type))
    ms_notes_add(
        sheet->notes, MS_NOTE_WARNING,
        _("Fights do not use “%s”. If it replaces the monster’s own, rename its column to %s."),
        column->header, ms_column_name(stat));
}

void ms_sheet_map_fields(MsSheetPlan *sheet) {
  static const struct {
    MsOwnedField result, first, second;
    const char *parts[3];
  } sums[] = {
      {MS_FIELD_COUNT, MS_FIELD_LEAST_COUNT, MS_FIELD_MOST_COUNT, {"=roll(", ", ", ")"}},
      {MS_FIELD_LEVEL, MS_FIELD_LEAST_LEVEL, MS_FIELD_MOST_LEVEL, {"=roll(", ", ", ")"}},
      {MS_FIELD_CHANCE, MS_FIELD_WEIGHT, MS_FIELD_TOTAL, {"=100*", "/", ""}},
  };
  for (guint i = 0; i < sheet->columns->len; i++) {
    MsImportColumn *column = sheet->columns->pdata[i];
    if (column->field && !ms_sheet_unfolds(sheet)) {
      map_field(sheet, column);
    } else if (sheet->owned.table == sheet->table &&
               ms_table_kind(sheet->table) == MS_TABLE_SLOTS) {
      keep_from_stats(sheet, column);
    } else if (column->field >= MS_FIELD_MEMBER) {
      column->target = NULL;
      column->chosen_name = "";
      column->is_folded = true;
    }
  }
  for (gsize i = 0; i < G_N_ELEMENTS(sums) && !ms_sheet_unfolds(sheet); i++) {
    MsImportColumn *first = ms_sheet_find_field(sheet, sums[i].first, 1);
    MsImportColumn *second = ms_sheet_find_field(sheet, sums[i].second, 1);
    if (first && second)
      guess(sheet, fields[sums[i].result].name, sums[i].parts, first, second);
  }
}
