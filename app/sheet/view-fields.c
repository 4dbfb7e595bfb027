/* A view's fields: their order, their looks and their values. */
#include "model/game.h"
#include "model/players.h"
#include "sheet/view-private.h"

enum { HEAT_SAMPLE = 500, FORMULA_SAMPLE = 100 };

/* The first order of the fields, which spares a designer scrolling past columns of defaults. */
typedef enum {
  RANK_KEY,
  RANK_PARENT,
  RANK_DATA,
  RANK_USED_ASIDE, /* abstract and notes */
  RANK_UNUSED,
  RANK_UNUSED_ASIDE,
  RANK_EXTRA,
} Rank;

enum { MAX_LEADING = 6 };

/* What a row that is typed in a panel begins with, used or not, so that typing it is the same in
 * every project. */
static const char *const LEADING[][MAX_LEADING] = {
    [MS_TABLE_DROPS] = {"item", "chance", "count"},
    [MS_TABLE_SLOTS] = {"breed", "level", "count"},
    [MS_TABLE_STAGES] = {"encounter", "count"},
    [MS_TABLE_WALLS] = {"x", "height"},
    [MS_TABLE_STEPS] = {"time", "skill"},
    [MS_TABLE_EFFECTS] = {"on", "do", "amount", "status", "stat", "chance"},
    [MS_TABLE_TRANSITIONS] = {"from", "when", "to"},
};

/* MAX_LEADING for a column that does not lead. */
static guint place_in_lead(const MsColumn *column) {
  MsTableKind kind = ms_table_kind(ms_column_table(column));
  for (guint i = 0; kind < G_N_ELEMENTS(LEADING) && i < MAX_LEADING; i++)
    if (g_strcmp0(LEADING[kind][i], ms_column_name(column)) == 0)
      return i;
  return MAX_LEADING;
}

static bool keeps_order(const MsColumn *column) {
  return ms_table_kind(ms_column_table(column)) == MS_TABLE_EFFECTS ||
         place_in_lead(column) < MAX_LEADING;
}

static Rank rank(const MsField *field) {
  if (!field->column)
    return RANK_EXTRA;
  const MsColumnSpec *spec = ms_column_spec(field->column);
  bool used = ms_column_exists(field->column) && ms_column_n_filled(field->column) > 0;
  switch (spec->role) {
  case MS_ROLE_NAME:
  case MS_ROLE_OWNER:
    return RANK_KEY;
  case MS_ROLE_PARENT:
    return used || !keeps_order(field->column) ? RANK_PARENT : RANK_UNUSED_ASIDE;
  case MS_ROLE_VALUE:
    return used || keeps_order(field->column) ? RANK_DATA : RANK_UNUSED;
  default:
    return used ? RANK_USED_ASIDE : RANK_UNUSED_ASIDE;
  }
}

/* The user's own columns lead the unused ones: somebody added them on purpose. */
static guint order_within_rank(const MsField *field) {
  if (!field->column)
    return field->extra;
  if (!ms_column_exists(field->column))
    return G_MAXUINT;
  if (place_in_lead(field->column) < MAX_LEADING)
    return place_in_lead(field->column);
  bool trails = rank(field) == RANK_UNUSED && !ms_column_is_users(field->column);
  return MAX_LEADING + ms_column_index(field->column) + (trails ? MS_MAX_COLUMNS : 0);
}

static int compare_ranks(gconstpointer a, gconstpointer b) {
  const MsField *first = *(const MsField *const *)a, *second = *(const MsField *const *)b;

  if (rank(first) != rank(second))
    return (int)rank(first) - (int)rank(second);
  guint i = order_within_rank(first), j = order_within_rank(second);
  return (i > j) - (i < j);
}

/* The formula that the first row has in a column where no row near the top has a plain value. */
static const MsFormula *find_ruling_formula(const MsField *field) {
  if (rank(field) != RANK_DATA || !ms_column_exists(field->column))
    return NULL;
  const MsTable *table = ms_column_table(field->column);
  const MsFormula *first = NULL;
  for (guint i = 0; i < MIN(ms_table_n_rows(table), FORMULA_SAMPLE); i++) {
    MsSource source = ms_cell_source(field->column, ms_table_row(table, i));
    if (source.holder != MS_NO_ROW && !source.formula)
      return NULL;
    first = first ? first : source.formula;
  }
  return first;
}

static bool feeds(const MsField *field, const MsFormula *formula) {
  if (rank(field) != RANK_DATA || !ms_column_is_users(field->column))
    return false;
  const MsTable *table = ms_column_table(field->column);
  for (guint i = 0; i < ms_formula_n_names(formula); i++)
    if (ms_table_find_column(table, ms_formula_name(formula, i)) == field->column)
      return true;
  return false;
}

/* Where `hp` is always worked out from `base_hp`, that is the one to type, so it comes first. */
static void put_inputs_first(MsView *self) {
  for (guint i = 0; i < self->entries->len; i++) {
    const MsField *field = self->entries->pdata[i];
    const MsFormula *formula =
        field->column && !ms_column_is_users(field->column) ? find_ruling_formula(field) : NULL;
    for (guint j = i + 1; formula && j < self->entries->len; j++)
      if (feeds(self->entries->pdata[j], formula))
        g_ptr_array_insert(self->entries, (int)i++, g_ptr_array_steal_index(self->entries, j));
  }
}

void ms_view_arrange_fields(MsView *self) {
  g_ptr_array_sort(self->entries, compare_ranks);
  put_inputs_first(self);
}

static const MsField *find_entry(MsView *self, const MsColumn *column) {
  for (guint i = 0; column && i < self->entries->len; i++) {
    const MsField *field = self->entries->pdata[i];
    if (field->column == column)
      return field;
  }
  return NULL;
}

void ms_view_adopt_columns(MsView *self) {
  guint place = self->entries->len;

  while (place > 0 && rank(self->entries->pdata[place - 1]) > RANK_DATA)
    place--;
  for (guint i = 0; i < ms_table_n_columns(self->table); i++) {
    MsColumn *column = ms_table_column(self->table, i);
    if (!find_entry(self, column)) {
      MsFieldEntry *entry = g_new0(MsFieldEntry, 1);
      entry->field.column = column;
      g_ptr_array_insert(self->entries, (int)place++, entry);
    }
  }
}

MsFieldEntry *ms_view_extra_entry(MsView *self, const char *name) {
  for (guint i = 0; i < self->entries->len; i++) {
    MsFieldEntry *entry = self->entries->pdata[i];
    if (g_strcmp0(entry->extra_name, name) == 0)
      return entry;
  }
  MsFieldEntry *entry = g_new0(MsFieldEntry, 1);
  entry->extra_name = g_strdup(name);
  entry->field.extra = MS_NOT_SHOWN;
  g_ptr_array_add(self->entries, entry);
  return entry;
}

static bool exists(const MsField *field) {
  return field->column ? ms_column_exists(field->column) : field->extra != MS_NOT_SHOWN;
}

static bool names_owner(const MsField *field) {
  return field->column && ms_column_spec(field->column)->role == MS_ROLE_OWNER;
}

bool ms_view_timing_hides(MsView *self, const MsField *field) {
  return field->column &&
         !ms_document_timing_uses(self->document, ms_column_spec(field->column)->timings);
}

void ms_view_follow_timing(MsView *self) {
  self->real_time = ms_document_timing_uses(self->document, MS_IN_REAL_TIME);
  for (guint i = 0; i < self->entries->len; i++) {
    MsField *field = self->entries->pdata[i];
    if (field->column && ms_column_spec(field->column)->timings != MS_IN_ANY_TIMING)
      field->hidden = ms_view_timing_hides(self, field);
  }
}

typedef enum { OWN, SCROLLING_EXTRA, PINNED_EXTRA, N_ZONES } Zone;

static Zone zone_of(const MsView *self, const MsField *field) {
  return field->column                                                ? OWN
         : exists(field) && self->extras->specs[field->extra].scrolls ? SCROLLING_EXTRA
                                                                      : PINNED_EXTRA;
}

static void list_fields(MsView *self, Zone zone) {
  for (guint i = 0; i < self->entries->len; i++) {
    MsFieldEntry *entry = self->entries->pdata[i];
    if (zone_of(self, &entry->field) != zone)
      continue;
    entry->index = MS_NOT_SHOWN;
    if (!exists(&entry->field) || (self->confined && names_owner(&entry->field)))
      continue;
    if (self->fields->len == 0)
      entry->field.hidden = false;
    g_ptr_array_add(self->fields, entry);
    if (!entry->field.hidden) {
      entry->index = self->shown->len;
      g_ptr_array_add(self->shown, entry);
    }
  }
}

void ms_view_rebuild_fields(MsView *self) {
  g_ptr_array_set_size(self->fields, 0);
  g_ptr_array_set_size(self->shown, 0);
  for (Zone zone = 0; zone < N_ZONES; zone++)
    list_fields(self, zone);
  if (self->sort_field && !exists(self->sort_field))
    self->sort_field = NULL;
}

static void show_fields(MsView *self) {
  ms_view_rebuild_fields(self);
  ms_view_mend_selection(self);
  ms_view_announce(self);
}

guint ms_view_n_fields(MsView *self) {
  ms_view_follow(self);
  return self->shown->len;
}

const MsField *ms_view_field(MsView *self, guint index) {
  return index < ms_view_n_fields(self) ? self->shown->pdata[index] : NULL;
}

guint ms_view_field_index(MsView *self, const MsField *field) {
  ms_view_follow(self);
  return field ? ms_field_entry(field)->index : MS_NOT_SHOWN;
}

const MsField *ms_view_find_field(MsView *self, const MsColumn *column) {
  ms_view_follow(self);
  return find_entry(self, column);
}

const MsField *const *ms_view_all_fields(MsView *self, guint *n_fields) {
  ms_view_follow(self);
  *n_fields = self->fields->len;
  return (const MsField *const *)self->fields->pdata;
}

GPtrArray *ms_view_dup_all_fields(MsView *self) {
  ms_view_follow(self);
  return g_ptr_array_copy(self->fields, NULL, NULL);
}

const char *ms_view_field_title(MsView *self, const MsField *field) {
  return field->column ? ms_column_title(field->column) : self->extras->specs[field->extra].title;
}

bool ms_view_field_is_numeric(MsView *self, const MsField *field) {
  return field->column ? ms_type_is_numeric(ms_column_spec(field->column)->type)
                       : !self->extras->read_words;
}

MsValue ms_view_value(MsView *self, const MsField *field, MsRow row) {
  if (field->column)
    return ms_cell_final_value(field->column, row);
  if (self->extras->read_words)
    return MS_TEXT(self->extras->read_words(self->extras, field->extra, row));
  MsFigure figure = self->extras->read(self->extras, field->extra, row);
  return figure.state == MS_FIGURE_READY ? MS_NUMBER(figure.value) : MS_EMPTY;
}

void ms_view_set_hidden(MsView *self, const MsField *field, bool hidden) {
  ms_view_follow(self);
  ms_field_entry(field)->field.hidden = hidden;
  show_fields(self);
}

void ms_view_move_field(MsView *self, const MsField *field, guint index) {
  guint from, to;

  if (ms_view_field_index(self, field) == 0 || self->shown->len < 2)
    return;
  g_ptr_array_find(self->entries, field, &from);
  g_ptr_array_find(self->entries, self->shown->pdata[CLAMP(index, 1, self->shown->len - 1)], &to);
  g_ptr_array_insert(self->entries, (int)to, g_ptr_array_steal_index(self->entries, from));
  self->order_chosen = true;
  show_fields(self);
}

void ms_view_set_width(MsView *self, const MsField *field, int width) {
  ms_field_entry(field)->field.width = width;
  ms_view_announce(self);
}

void ms_view_set_heat(MsView *self, const MsField *field, bool heat) {
  ms_field_entry(field)->field.heat = heat;
  ms_view_announce(self);
}

static void sample_numbers(MsView *self, MsFieldEntry *entry) {
  guint n_lines = ms_view_n_lines(self);

  if (!entry->sample)
    entry->sample = g_array_new(FALSE, FALSE, sizeof(double));
  g_array_set_size(entry->sample, 0);
  for (guint line = 0; line < n_lines; line += n_lines / HEAT_SAMPLE + 1) {
    double number;
    if (ms_value_get_number(ms_view_value(self, &entry->field, ms_view_row(self, line)), &number))
      g_array_append_val(entry->sample, number);
  }
  entry->sample_stamp = self->stamp;
}

double ms_view_heat(MsView *self, const MsField *field, double number) {
  MsFieldEntry *entry = ms_field_entry(field);
  int lead = 0;

  ms_view_follow(self);
  if (entry->sample_stamp != self->stamp)
    sample_numbers(self, entry);
  for (guint i = 0; i < entry->sample->len; i++) {
    double other = g_array_index(entry->sample, double, i);
    lead += (number > other) - (number < other);
  }
  return CLAMP(lead / MAX(entry->sample->len - 1.0, 1), -1, 1);
}

void ms_view_reset_fields(MsView *self) {
  ms_view_follow(self);
  for (guint i = 0; i < self->entries->len; i++) {
    MsField *field = self->entries->pdata[i];
    field->width = 0;
    field->hidden = ms_view_timing_hides(self, field);
  }
  self->order_chosen = false;
  ms_view_arrange_fields(self);
  show_fields(self);
}

/* Moves an extra that was just added ahead of those that it is listed before. */
static void place_new_extra(MsView *self, guint index) {
  const MsField *added = self->entries->pdata[index];
  for (guint i = 0; i < index; i++) {
    const MsField *field = self->entries->pdata[i];
    if (!field->column && exists(field) && field->extra > added->extra) {
      g_ptr_array_insert(self->entries, (int)i, g_ptr_array_steal_index(self->entries, index));
      return;
    }
  }
}

void ms_view_set_extras(MsView *self, MsExtras *extras) {
  ms_view_follow(self);
  self->extras = extras;
  g_array_set_size(self->on_screen, 0);
  for (guint i = 0; i < self->entries->len; i++)
    ((MsField *)self->entries->pdata[i])->extra = MS_NOT_SHOWN;
  guint n_known = self->entries->len;
  for (guint i = 0; extras && i < extras->n_specs; i++)
    ms_view_extra_entry(self, extras->specs[i].name)->field.extra = i;
  for (guint i = n_known; i < self->entries->len; i++)
    place_new_extra(self, i);
  ms_view_rebuild_fields(self);
  if (ms_table_exists(self->table))
    ms_view_rebuild_lines(self);
  ms_view_announce(self);
}

MsExtras *ms_view_extras(MsView *self) {
  return self->extras;
}

void ms_view_extras_changed(MsView *self) {
  ms_view_follow(self);
  self->stamp++;
  if ((self->sort_field && !self->sort_field->column) || self->filter_reads_extras)
    self->stale = true;
  ms_view_announce(self);
}
