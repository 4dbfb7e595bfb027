/* Slots and drops that came from numbered columns or from lists go back into those. A row stays in
 * the place that it came from, and a new one takes the first that is free in a line of its owner.
 */
#include "base/numeral.h"
#include "exchange/original/original-private.h"
#include "exchange/plan/joins.h"
#include "exchange/plan/owned-rows.h"

#include <glib/gi18n.h>
#include <jansson.h>
#include <string.h>

/* One owner's rows in one place of a line, as imported and now. */
typedef struct {
  GArray *rows[MS_N_AGES];
} Holding;

typedef struct {
  const MsImportColumn *column;
  MsListStyle style;
  bool is_list;
  const char *none;    /* how the column says that it is empty */
  const char *example; /* its first cell of JSON objects; NULL if it holds none */
} Group;

struct MsFolding {
  const MsOriginal *host;
  MsOriginal rows; /* the unfolded sheet */
  const MsTablePair *owners;
  GArray *groups;
  Group *forms;        /* by the file's column, how a field is written */
  GHashTable **places; /* by line and group: each owner as imported, to its Holding */
  GHashTable *pending; /* each owner, to its rows that have no place yet */
};

static void free_holding(gpointer data) {
  Holding *holding = data;
  g_array_unref(holding->rows[MS_OLD]);
  g_array_unref(holding->rows[MS_NEW]);
  g_free(holding);
}

static GArray *rows_new(void) {
  return g_array_new(false, false, sizeof(MsRow));
}

static Holding *ensure_holding(GHashTable **place, MsRow owner) {
  if (!*place)
    *place = g_hash_table_new_full(NULL, NULL, NULL, free_holding);
  if (!g_hash_table_contains(*place, GUINT_TO_POINTER(owner)))
    g_hash_table_insert(*place, GUINT_TO_POINTER(owner),
                        g_memdup2(&(Holding){{rows_new(), rows_new()}}, sizeof(Holding)));
  return g_hash_table_lookup(*place, GUINT_TO_POINTER(owner));
}

static const MsTable *table_of(const MsFolding *self, MsAge age) {
  return age == MS_OLD ? self->rows.pair->old_table : self->rows.pair->new_table;
}

static MsRow owner_of(const MsTable *table, MsRow row) {
  MsValue owner = ms_cell_value(ms_table_role_column(table, MS_ROLE_OWNER), row);
  return owner.kind == MS_VALUE_TEXT ? owner.index : MS_NO_ROW;
}

static MsRow present_owner(const MsFolding *self, MsRow old) {
  return old == MS_NO_ROW ? old : self->owners->rows->new_rows[old];
}

/* Empty where the file has no waves. */
static MsValue wave_of(const MsFolding *self, MsAge age, MsRow row) {
  return ms_sheet_find_field(self->host->sheet, MS_FIELD_WAVE, 0)
             ? ms_cell_value(ms_table_builtin_column(table_of(self, age), "wave"), row)
             : MS_EMPTY;
}

/* The last line stands for a new one. */
static GHashTable **find_place(const MsFolding *self, guint index, guint group) {
  return &self->places[(gsize)MIN(index, ms_sheet_n_rows(self->host->sheet)) * self->groups->len +
                       group];
}

static void add_pending(const MsFolding *self, MsRow row) {
  gpointer owner = GUINT_TO_POINTER(owner_of(table_of(self, MS_NEW), row));
  if (!g_hash_table_contains(self->pending, owner))
    g_hash_table_insert(self->pending, owner, rows_new());
  g_array_append_val((GArray *)g_hash_table_lookup(self->pending, owner), row);
}

static void place_rows(const MsFolding *self) {
  const MsSheetPlan *sheet = self->rows.sheet;
  for (guint i = 0; i < ms_sheet_n_rows(sheet); i++) {
    MsOwnedOrigin origin = g_array_index(sheet->owned.origins, MsOwnedOrigin, i);
    MsRow old = g_array_index(sheet->outcome.rows, MsRow, i), row = ms_original_row(&self->rows, i);
    MsRow owner = old == MS_NO_ROW ? old : owner_of(table_of(self, MS_OLD), old);
    if (present_owner(self, owner) == MS_NO_ROW || origin.group - 1 >= self->groups->len)
      continue;
    Holding *holding = ensure_holding(find_place(self, origin.row, origin.group - 1), owner);
    g_array_append_val(holding->rows[MS_OLD], old);
    if (row != MS_NO_ROW && owner_of(table_of(self, MS_NEW), row) == present_owner(self, owner) &&
        ms_value_same(wave_of(self, MS_OLD, old), wave_of(self, MS_NEW, row)))
      g_array_append_val(holding->rows[MS_NEW], row);
    else if (row != MS_NO_ROW)
      add_pending(self, row);
  }
  for (guint i = 0; i < ms_table_n_rows(table_of(self, MS_NEW)); i++)
    if (ms_original_is_new(&self->rows, ms_table_row(table_of(self, MS_NEW), i)))
      add_pending(self, ms_table_row(table_of(self, MS_NEW), i));
}

static Group read_group(const MsSheetPlan *sheet, const MsImportColumn *column) {
  Group group = {column, ms_column_list_style(sheet, column), ms_sheet_has_lists(sheet, column),
                 ""};
  for (guint row = 0; row < ms_sheet_n_rows(sheet); row++) {
    const char *text = ms_sheet_raw_cell(sheet, column->index, row);
    if (!group.example && g_str_has_prefix(text, "[{"))
      group.example = text;
    if (*text && ms_name_means_none(text))
      group.none = text;
    else
      group.is_list |= ms_text_may_be_list(text);
  }
  return group;
}

MsFolding *ms_folding_new(const MsOriginal *original) {
  const MsSheetPlan *host = original->sheet, *sheet = host->owned.unfolded;
  if (!sheet)
    return NULL;
  const GPtrArray *pairs = original->pair->all;
  const MsColumn *owners = ms_table_role_column(sheet->outcome.table, MS_ROLE_OWNER);
  MsFolding *self = g_new(MsFolding, 1);
  *self = (MsFolding){original,
                      {NULL, sheet, ms_find_pair(pairs, sheet->outcome.table)},
                      ms_find_pair(pairs, ms_column_named_table(owners)),
                      g_array_new(false, false, sizeof(Group)),
                      .pending =
                          g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref)};
  self->forms = g_new0(Group, host->raw->width);
  for (guint i = 0; i < host->columns->len; i++) {
    const MsImportColumn *column = host->columns->pdata[i];
    if (column->field >= MS_FIELD_MEMBER)
      self->forms[column->index] = read_group(host, column);
    if (column->field == MS_FIELD_MEMBER)
      g_array_append_val(self->groups, self->forms[column->index]);
  }
  self->places = g_new0(GHashTable *, (gsize)(ms_sheet_n_rows(host) + 1) * self->groups->len);
  place_rows(self);
  return self;
}

void ms_folding_free(MsFolding *self) {
  for (gsize i = 0; i < (gsize)(ms_sheet_n_rows(self->host->sheet) + 1) * self->groups->len; i++)
    g_clear_pointer(&self->places[i], g_hash_table_unref);
  g_free(self->places);
  g_free(self->forms);
  g_array_unref(self->groups);
  g_hash_table_unref(self->pending);
  g_free(self);
}

static bool has_wave(const MsFolding *self, guint index, MsRow row) {
  MsValue wave = wave_of(self, MS_NEW, row);
  for (guint group = 0; group < self->groups->len; group++) {
    GHashTable *place = *find_place(self, index, group);
    g_autoptr(GList) holdings = place ? g_hash_table_get_values(place) : NULL;
    const GArray *old = holdings ? ((Holding *)holdings->data)->rows[MS_OLD] : NULL;
    if (old && old->len > 0)
      return ms_value_same(wave, wave_of(self, MS_OLD, g_array_index(old, MsRow, 0)));
  }
  return wave.kind == MS_VALUE_EMPTY;
}

/* `row` is the line's in its own table. */
static void fill_free_places(const MsFolding *self, MsRow row, guint index) {
  const MsSheetPlan *host = self->host->sheet;
  if (ms_sheet_find_field(host, MS_FIELD_GROUP, 0) ||
      (index == MS_DERIVED && self->host->pair != self->owners))
    return;
  MsRow old = index == MS_DERIVED
                  ? MS_NO_ROW
                  : ms_table_find_row(self->owners->old_table, host->owned.owners->pdata[index]);
  GArray *pending = g_hash_table_lookup(
      self->pending, GUINT_TO_POINTER(index == MS_DERIVED ? row : present_owner(self, old)));
  for (guint group = 0; pending && group < self->groups->len; group++) {
    for (guint i = 0; i < pending->len;) {
      MsRow added = g_array_index(pending, MsRow, i++);
      if (!has_wave(self, index, added))
        continue;
      GArray *rows = ensure_holding(find_place(self, index, group), old)->rows[MS_NEW];
      if (rows->len > 0 && !g_array_index(self->groups, Group, group).is_list)
        break;
      g_array_append_val(rows, added);
      g_array_remove_index(pending, --i);
    }
  }
}

static char *dup_value(const MsFolding *self, MsOwnedField field, MsAge age, MsRow row) {
  const MsImportColumn *read = ms_sheet_find_field(self->rows.sheet, field, 0);
  const MsColumn *column =
      !read || !read->target ? NULL
      : age == MS_NEW        ? ms_original_column(&self->rows, read)
                      : ms_table_find_column(table_of(self, age), ms_column_name(read->target));
  GString *text = g_string_new(NULL);
  if (column)
    ms_original_spell(&self->rows, read, ms_cell_value(column, row), text);
  return g_string_free(text, false);
}

/* A line's fields while they are worked out. */
typedef struct {
  const MsFolding *folding;
  guint index;
  char **texts;     /* by the host's column */
  bool *is_changed; /* likewise */
  const char *obstacle;
} Line;

/* Without a column for counts, a list says the name that often. */
static void add_member(Line *line, GPtrArray *items, const Group *group, MsAge age, MsRow row) {
  enum { MOST_REPEATS = 1000 };
  const MsSheetPlan *host = line->folding->host->sheet;
  g_autofree char *name = dup_value(line->folding, MS_FIELD_MEMBER, age, row);
  g_autofree char *count = dup_value(line->folding, MS_FIELD_COUNT, age, row);
  guint64 repeats = 1;
  if (*group->style.pair) {
    g_ptr_array_add(items, g_strconcat(name, group->style.pair, count, NULL));
    return;
  }
  if (!ms_sheet_find_field(host, MS_FIELD_COUNT, group->column->group) &&
      !ms_sheet_find_field(host, MS_FIELD_LEAST_COUNT, group->column->group) && *count &&
      !g_ascii_string_to_unsigned(count, 10, group->is_list ? 0 : 1,
                                  group->is_list ? MOST_REPEATS : 1, &repeats, NULL))
    line->obstacle = _("the file has no column for this count.");
  for (guint i = 0; i < repeats; i++)
    g_ptr_array_add(items, g_strdup(name));
}

static char *dup_field(Line *line, const Group *group, const MsImportColumn *column, MsAge age,
                       const GArray *rows) {
  g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_free);
  bool is_member = column == group->column, varies = false;
  for (guint i = 0; i < rows->len; i++) {
    MsRow row = g_array_index(rows, MsRow, i);
    if (is_member)
      add_member(line, items, group, age, row);
    else
      g_ptr_array_add(items, dup_value(line->folding, column->field, age, row));
    varies |= !is_member && !g_str_equal(items->pdata[i], items->pdata[0]);
  }
  if (items->len == 0)
    return g_strdup(is_member ? group->none : ms_numeral_plain(group->none) ? "0" : "");
  Group own = is_member || !group->is_list ? *group : line->folding->forms[column->index];
  if (!own.is_list && !varies)
    return g_strdup(items->pdata[0]);
  if (!own.is_list)
    line->obstacle = _("the file has one field for values that now differ. Change them all alike.");
  g_ptr_array_add(items, NULL);
  g_autofree char *list = g_strjoinv("; ", (GStrv)items->pdata);
  GString *text = g_string_new(NULL);
  ms_list_append_styled(text, list, &own.style);
  return g_string_free(text, false);
}

static const char *read_cell(const Line *line, const Group *group) {
  return line->index == MS_DERIVED
             ? ""
             : ms_sheet_raw_cell(line->folding->host->sheet, group->column->index, line->index);
}

/* Whether all that the cell holds is in the rows made from it. */
static bool can_be_rewritten(const Line *line, const Group *group) {
  const char *text = read_cell(line, group);
  g_autoptr(GArray) members =
      ms_cell_dup_members(line->folding->host->sheet->owned.table, text, &group->style);
  json_auto_t *objects = group->example ? json_loads(text, 0, NULL) : NULL;
  for (guint i = 0; members->len > 1 && i < members->len; i++)
    if (ms_name_means_none(g_array_index(members, MsMember, i).fields[MS_FIELD_MEMBER]))
      return false;
  return !objects || json_array_size(objects) == members->len;
}

/* Sets the keys that `object` or the column's example has, where the row differs from `old`. */
static void update_object(Line *line, const Group *group, json_t *object, MsRow old, MsRow row) {
  const MsFolding *self = line->folding;
  const char *keys[MS_N_FIELDS] = {NULL};
  json_auto_t *examples = json_loads(group->example, 0, NULL);
  json_auto_t *before = json_deep_copy(object);
  ms_object_find_keys(self->rows.sheet->table, json_array_get(examples, 0), keys);
  ms_object_find_keys(self->rows.sheet->table, before, keys);
  for (MsOwnedField field = MS_FIELD_MEMBER; field < MS_N_FIELDS; field++) {
    g_autofree char *was = old == MS_NO_ROW ? NULL : dup_value(self, field, MS_OLD, old);
    g_autofree char *text = dup_value(self, field, MS_NEW, row);
    if (g_strcmp0(was, text) == 0)
      continue;
    if (!keys[field] && field == MS_FIELD_COUNT && !g_str_equal(text, "1") &&
        !keys[MS_FIELD_LEAST_COUNT])
      line->obstacle = _("the file has no column for this count.");
    if (!keys[field])
      continue;
    json_t *number = json_is_string(json_object_get(before, keys[field]))
                         ? NULL
                         : json_loads(text, JSON_DECODE_ANY, NULL);
    if (*text)
      json_object_set_new(object, keys[field], number ? number : json_string(text));
    else
      json_object_del(object, keys[field]);
  }
}

/* A cell of JSON keeps each row's object, and a new row starts from the column's first. */
static char *dup_objects(Line *line, const Group *group, const Holding *holding, MsAge age) {
  json_auto_t *read = json_loads(read_cell(line, group), 0, NULL);
  json_auto_t *examples = json_loads(group->example, 0, NULL);
  json_auto_t *objects = json_array();
  const GArray *olds = holding->rows[MS_OLD];
  for (guint i = 0; i < holding->rows[age]->len; i++) {
    MsRow row = g_array_index(holding->rows[age], MsRow, i);
    MsRow old = age == MS_OLD ? row : line->folding->rows.pair->rows->old_rows[row];
    guint place = 0;
    while (place < olds->len && g_array_index(olds, MsRow, place) != old)
      place++;
    json_t *object = json_deep_copy(place < olds->len ? json_array_get(read, place)
                                                      : json_array_get(examples, 0));
    if (age == MS_NEW)
      update_object(line, group, object, place < olds->len ? old : MS_NO_ROW, row);
    json_array_append_new(objects, object);
  }
  char *dump = json_dumps(objects, JSON_COMPACT | JSON_REAL_PRECISION(15));
  char *text = g_strdup(dump);
  free(dump);
  return text;
}

static void compare_holding(Line *line, const Group *group, const Holding *holding) {
  const MsSheetPlan *host = line->folding->host->sheet;
  for (guint i = 0; i < host->columns->len; i++) {
    const MsImportColumn *column = host->columns->pdata[i];
    if (column->field < MS_FIELD_MEMBER ||
        (column->group == 0 && holding->rows[MS_NEW]->len == 0) ||
        ms_sheet_find_field(host, column->field, group->column->group) != column)
      continue;
    bool has_objects = column == group->column && group->example;
    g_autofree char *old = has_objects
                               ? dup_objects(line, group, holding, MS_OLD)
                               : dup_field(line, group, column, MS_OLD, holding->rows[MS_OLD]);
    g_autofree char *text = has_objects
                                ? dup_objects(line, group, holding, MS_NEW)
                                : dup_field(line, group, column, MS_NEW, holding->rows[MS_NEW]);
    line->is_changed[i] |= !g_str_equal(old, text);
    if (line->is_changed[i] && !can_be_rewritten(line, group))
      line->obstacle =
          _("this cell cannot be written back. Change it in the file, and import that.");
    if (line->texts[i] && !g_str_equal(line->texts[i], text))
      line->obstacle =
          _("the file has one field for values that now differ. Change them all alike.");
    if (!line->texts[i])
      line->texts[i] = g_steal_pointer(&text);
  }
}

bool ms_folding_set_fields(const MsFolding *self, MsRow row, guint index, MsRewriter *rewriter,
                           GError **error) {
  const GPtrArray *columns = self->host->sheet->columns;
  g_autofree char **texts = g_new0(char *, columns->len);
  g_autofree bool *is_changed = g_new0(bool, columns->len);
  Line line = {self, index, texts, is_changed};
  fill_free_places(self, row, index);
  for (guint group = 0; group < self->groups->len; group++) {
    g_autoptr(GHashTable) place = g_steal_pointer(find_place(self, index, group));
    g_autoptr(GList) holdings = place ? g_hash_table_get_values(place) : NULL;
    for (const GList *holding = holdings; holding; holding = holding->next)
      compare_holding(&line, &g_array_index(self->groups, Group, group), holding->data);
  }
  for (guint i = 0; i < columns->len; i++) {
    if (is_changed[i])
      ms_rewriter_set(rewriter, columns->pdata[i], texts[i]);
    g_free(texts[i]);
  }
  if (line.obstacle)
    g_set_error(error, MS_ERROR, MS_ERROR_DATA, "%s: %s", ms_table_name(table_of(self, MS_NEW)),
                line.obstacle);
  return !line.obstacle;
}

static bool refuse_row(const MsFolding *self, MsRow row, GError **error) {
  return ms_original_blame(&self->rows, self->host->sheet->raw->label, row, error);
}

/* A value typed over a formula that reads the file's own columns is in none of them. */
static bool check_formula(const MsFolding *self, const MsImportColumn *column, GError **error) {
  const MsColumn *stat = ms_original_column(&self->rows, column);
  for (guint i = 0; stat && i < ms_sheet_n_rows(self->rows.sheet); i++) {
    MsRow row = ms_original_row(&self->rows, i);
    MsValue given = row == MS_NO_ROW ? MS_EMPTY : ms_cell_try(stat, row, column->formula);
    if (given.kind == MS_VALUE_EMPTY || given.kind == MS_VALUE_ERROR ||
        ms_value_same(given, ms_cell_value(stat, row)))
      continue;
    g_set_error(error, MS_ERROR, MS_ERROR_DATA,
                _("the game would not get this value. Type %s again, and change those columns "
                  "instead."),
                column->formula);
    return refuse_row(self, row, error);
  }
  return true;
}

bool ms_folding_check(const MsFolding *self, GError **error) {
  for (guint i = 0; i < self->rows.sheet->columns->len; i++) {
    const MsImportColumn *column = self->rows.sheet->columns->pdata[i];
    if (column->formula && !check_formula(self, column, error))
      return false;
  }
  /* These are the rows of lines that are deleted. */
  g_autoptr(GList) lists = g_hash_table_get_values(self->pending);
  for (gsize i = 0; i < (gsize)ms_sheet_n_rows(self->host->sheet) * self->groups->len; i++) {
    g_autoptr(GList) holdings = self->places[i] ? g_hash_table_get_values(self->places[i]) : NULL;
    for (const GList *holding = holdings; holding; holding = holding->next)
      lists = g_list_prepend(lists, ((Holding *)holding->data)->rows[MS_NEW]);
  }
  for (const GList *list = lists; list; list = list->next) {
    const GArray *rows = list->data;
    if (rows->len == 0)
      continue;
    g_set_error_literal(
        error, MS_ERROR, MS_ERROR_DATA,
        _("the file has no free place for this row. Delete it, or add it in the file and import that."));
    return refuse_row(self, g_array_index(rows, MsRow, 0), error);
  }
  return true;
}
