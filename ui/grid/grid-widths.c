/* How wide the grid's fields are, and which of them stay in sight. */
#include "sheet/cell-look.h"
#include "ui/grid/grid-private.h"
#include "ui/widgets/settings.h"

enum {
  SAMPLE_ROWS = 500,
  MEASURED_ROWS = 4,
  MAX_FITTED_WIDTH = 220,
  MAX_PARENT_WIDTH = 110,
  MAX_SENTENCE_WIDTH = 520,
  MAX_CHOSEN_WIDTH = 800,
  MIN_BAR_WIDTH = 130,
  MIN_NAME_WIDTH = 130,
  MIN_WORDS_WIDTH = 72,
  MIN_SCROLLING_WIDTH = 240,
  AMPLE_SCROLLING_WIDTH = 560, /* about eight stats */
};

static int zoomed(int width) {
  return width * ms_settings_zoom() / 100;
}

void ms_grid_choose_width(MsGrid *self, const MsField *field, int width) {
  ms_view_set_width(self->view, field, width * 100 / ms_settings_zoom());
}

static int width_besides_text(MsGrid *self, const MsField *field, MsRow row) {
  MsValue value = ms_view_value(self->view, field, row);

  if (field == ms_view_field(self->view, 0))
    return ms_grid_indent(self, row) + ms_grid_picture_width(self);
  if (value.kind == MS_VALUE_LIST)
    return (int)value.list->length * MS_CHIP_PADDING * 2;
  if (value.kind == MS_VALUE_COLOR)
    return 2 * MS_BUTTON_WIDTH;
  return field->column ? MS_BUTTON_WIDTH - MS_CELL_PADDING : 0;
}

/* With the names that are shown beside ids. */
static void get_painted_text(MsGrid *self, const MsField *field, MsRow row, GString *text) {
  ms_view_get_text(self->view, field, row, text);
  if (!field->column)
    return;
  MsValue value = ms_view_value(self->view, field, row);
  g_autofree char *shown = ms_cell_dup_display_name(field->column, row);
  if (shown)
    g_string_append_printf(text, "  %s", shown);
  for (guint i = 0; value.kind == MS_VALUE_LIST && i < value.list->length; i++) {
    g_autofree char *item = ms_column_dup_item_text(field->column, value.list->items[i]);
    g_string_append(text, item + strlen(value.list->items[i]));
  }
}

static int cell_width(MsGrid *self, const MsField *field, MsRow row) {
  g_autoptr(GString) text = g_string_new(NULL);

  get_painted_text(self, field, row, text);
  /* Bold Hangul is no wider than plain, and leaves nothing for the grid's line. */
  return ms_text_cache_width(self->text_cache, text->str, MS_FACE_BOLD) +
         (g_str_is_ascii(text->str) ? 0 : 3) + width_besides_text(self, field, row) +
         2 * MS_CELL_PADDING;
}

typedef struct {
  MsRow row;
  int width;
} Guess;

static int compare_guesses(gconstpointer a, gconstpointer b) {
  return ((const Guess *)a)->width - ((const Guess *)b)->width;
}

/* The width that so many percent of the cells fit in. It is guessed from their bytes, which allows
 * for Hangul, and only the cells that may decide are laid out. */
static int content_width(MsGrid *self, const MsField *field, guint percent) {
  g_autoptr(GString) text = g_string_new(NULL);
  g_autoptr(GArray) guesses = g_array_new(FALSE, FALSE, sizeof(Guess));
  int per_byte = ms_text_cache_width(self->text_cache, "0", MS_FACE_PLAIN);
  bool uniform = field->column && ms_column_n_filled(field->column) == 0;
  guint n_lines = MIN(ms_view_n_lines(self->view), uniform ? 1 : G_MAXUINT);

  for (guint line = 0; line < n_lines; line += n_lines / SAMPLE_ROWS + 1) {
    MsRow row = ms_view_row(self->view, line);
    get_painted_text(self, field, row, text);
    int bytes = (int)(text->len + g_utf8_strlen(text->str, -1)) / 2;
    Guess guess = {row, bytes * per_byte + width_besides_text(self, field, row)};
    if (bytes > 0)
      g_array_append_val(guesses, guess);
  }
  if (guesses->len == 0)
    return 0;
  g_array_sort(guesses, compare_guesses);
  guint deciding = MIN(guesses->len * percent / 100, guesses->len - 1);
  int width = 0;
  for (guint i = deciding - MIN(deciding, MEASURED_ROWS - 1); i <= deciding; i++)
    width = MAX(width, cell_width(self, field, g_array_index(guesses, Guess, i).row));
  return width;
}

static bool holds_names(MsGrid *self, const MsField *field) {
  return field == ms_view_field(self->view, 0) ||
         (field->column && ms_column_spec(field->column)->type == MS_TYPE_REF);
}

/* All the numbers fit, and most of the words. So do all the names, unless a few are far longer. */
static int first_width(MsGrid *self, const MsField *field) {
  if (ms_view_field_is_numeric(self->view, field))
    return content_width(self, field, 100);
  int most = content_width(self, field, 90);
  int all = holds_names(self, field) ? content_width(self, field, 100) : most;
  return all <= most + zoomed(2 * MS_BUTTON_WIDTH) ? all : most;
}

static int least_width(MsGrid *self, const MsField *field) {
  const char *title = ms_view_field_title(self->view, field);
  int width = ms_text_cache_width(self->text_cache, title, MS_FACE_TITLE) + 2 * MS_CELL_PADDING + 1;

  if (field == ms_view_field(self->view, 0))
    return MAX(width, MIN_NAME_WIDTH);
  if (!field->column && ms_view_extras(self->view)->specs[field->extra].bar)
    return MAX(width, MIN_BAR_WIDTH);
  if (!field->column)
    return MAX(width, ms_text_cache_width(self->text_cache, "≈100.0%", MS_FACE_PLAIN) +
                          MS_CELL_PADDING + 7);
  return MAX(width,
             ms_view_field_is_numeric(self->view, field) ? 2 * MS_BUTTON_WIDTH : MIN_WORDS_WIDTH);
}

int ms_grid_fit_field(MsGrid *self, const MsField *field) {
  return MAX(least_width(self, field), MIN(content_width(self, field, 100), MAX_CHOSEN_WIDTH));
}

bool ms_grid_cell_fits(MsGrid *self, MsSpot spot) {
  const MsField *field = ms_view_field(self->view, spot.field);

  return (!field->column && ms_view_field_is_numeric(self->view, field)) ||
         cell_width(self, field, ms_view_row(self->view, spot.line)) <=
             ms_grid_field_width(self, spot.field) + MS_CELL_PADDING;
}

static bool names_parents(const MsField *field) {
  return field->column && ms_column_spec(field->column)->role == MS_ROLE_PARENT;
}

bool ms_grid_is_folded(MsGrid *self, guint field) {
  return ms_grid_field_width(self, field) == MS_MIN_FIELD_WIDTH &&
         names_parents(ms_view_field(self->view, field));
}

/* Long words must not push the numbers out of sight. */
static int greatest_width(const MsField *field) {
  return zoomed(names_parents(field) ? MAX_PARENT_WIDTH : MAX_FITTED_WIDTH);
}

/* Room for the cursor's row, the selected ones after it, and every number on screen. A mistake that
 * is about to be mended must not leave its column wide. */
static int needed_width(MsGrid *self, const MsField *field) {
  bool numeric = ms_view_field_is_numeric(self->view, field);
  guint first =
      numeric ? (guint)(self->scroll->y / self->row_height) : ms_view_cursor(self->view).line;
  guint end = first + 1 + ms_grid_lines_per_page(self);
  int width = least_width(self, field);

  for (guint line = first; line < MIN(end, ms_view_n_lines(self->view)); line++) {
    MsRow row = ms_view_row(self->view, line);
    if ((numeric || line == first || ms_view_cell_is_selected(self->view, field, row)) &&
        ms_view_value(self->view, field, row).kind != MS_VALUE_ERROR)
      width = MAX(width, cell_width(self, field, row));
  }
  return width;
}

/* A column that nobody has sized grows with what is typed into it, and never shrinks by itself. */
static int fitted_width(MsGrid *self, const MsField *field, bool grow) {
  int width = GPOINTER_TO_INT(g_hash_table_lookup(self->fitted, field));

  if (width > 0 && !grow)
    return width;
  if (width == 0)
    width = first_width(self, field);
  else
    width = MAX(width, needed_width(self, field));
  width = MAX(MIN(width, greatest_width(field)),
              MIN(least_width(self, field), zoomed(MAX_FITTED_WIDTH)));
  g_hash_table_insert(self->fitted, (gpointer)field, GINT_TO_POINTER(width));
  return width;
}

/* A column of sentences takes the room that it can while it stays in sight. */
static int sentence_width(int room, int name_width) {
  return CLAMP(MIN(room * 9 / 20, room - name_width - MIN_SCROLLING_WIDTH), MAX_FITTED_WIDTH,
               MAX_SENTENCE_WIDTH);
}

static int sum(const int *widths, guint first, guint end) {
  int total = 0;
  for (guint i = first; i < end; i++)
    total += widths[i];
  return total;
}

static void fit_fields(MsGrid *self, int *widths, guint count, int room) {
  guint64 revision = ms_document_revision(ms_workspace_document(self->workspace));
  bool edited = revision != self->fitted_revision || self->just_typed;
  bool scrolled =
      self->scroll->x != self->fitted_scroll.x || self->scroll->y != self->fitted_scroll.y;
  int x = 0;

  for (guint i = 0; i < count; x += widths[i++]) {
    const MsField *field = ms_view_field(self->view, i);
    bool numeric = ms_view_field_is_numeric(self->view, field);
    bool near = i == 0 || (x > self->scroll->x && x < self->scroll->x + room);
    widths[i] = field->width ? zoomed(field->width)
                : !field->column && !numeric
                    ? sentence_width(room, widths[0])
                    : fitted_width(self, field,
                                   near && (edited || (scrolled && numeric &&
                                                       self->drag.kind == MS_DRAG_NONE)));
    if (i == 0 && room > 0)
      widths[0] = MIN(widths[0], MAX(room / 2, MS_MIN_FIELD_WIDTH));
  }
  self->fitted_revision = revision;
  self->just_typed = false;
  self->fitted_scroll = *self->scroll;
}

/* Words that were cut short get any room that is left over. Names and parents get it as soon as
 * there is enough for the stats. */
static void hand_out_room(MsGrid *self, int *widths, guint count, int room) {
  int spare = room - sum(widths, 0, count);
  int beside_stats =
      room - widths[0] - zoomed(AMPLE_SCROLLING_WIDTH) - sum(widths, self->first_pinned, count);

  for (guint i = 0; i < count; i++) {
    const MsField *field = ms_view_field(self->view, i);
    int most = i == 0 || names_parents(field) ? MAX(spare, beside_stats) : spare;
    if (most <= 0 || field->width || !field->column || ms_view_field_is_numeric(self->view, field))
      continue;
    int more = CLAMP(MIN(content_width(self, field, 100), room / 2) - widths[i], 0, most);
    widths[i] += more;
    spare -= more;
    beside_stats -= more;
  }
}

static int width_of_data(MsGrid *self, const int *widths) {
  int total = 0;
  for (guint i = 1; i <= self->last_own; i++)
    total += ms_column_n_filled(ms_view_field(self->view, i)->column) > 0 ? widths[i] : 0;
  return MAX(total, MIN_SCROLLING_WIDTH);
}

/* Where the stats lack room, the parents give way first, since a tree shows them anyway, and then
 * the results after the first. */
static void make_room(MsGrid *self, int *widths, guint count, int room) {
  int ample = MIN(zoomed(AMPLE_SCROLLING_WIDTH), width_of_data(self, widths));
  int left_over = room - widths[0] - sum(widths, self->first_pinned, count);
  const MsField *second = ms_view_field(self->view, 1);

  self->pinned_end = count;
  if (left_over < 0)
    self->first_pinned = count;
  if (second && self->last_own > 1 && names_parents(second) && !second->width &&
      ms_view_is_tree(self->view) && left_over < ample)
    widths[1] = MS_MIN_FIELD_WIDTH;
  while (left_over < ample && self->pinned_end > self->first_pinned + 1)
    left_over += widths[--self->pinned_end];
  if (left_over < MIN_SCROLLING_WIDTH)
    self->first_pinned = self->pinned_end = count;
}

static void place_fields(MsGrid *self) {
  int room = gtk_widget_get_width(GTK_WIDGET(self)) - self->gutter_width, x = 0;
  guint count = ms_view_n_fields(self->view);
  g_autofree int *widths = g_new0(int, count + 1);

  self->first_pinned = count;
  for (guint i = 0; i < count; i++) {
    const MsField *field = ms_view_field(self->view, i);
    if (field->column)
      self->last_own = i;
    else if (i > 0 && !ms_view_extras(self->view)->specs[field->extra].scrolls)
      self->first_pinned = MIN(self->first_pinned, i);
  }
  fit_fields(self, widths, count, room);
  hand_out_room(self, widths, count, room - MS_NEW_HEADER_WIDTH);
  widths[self->last_own] += MS_NEW_HEADER_WIDTH;
  make_room(self, widths, count, room);
  g_array_set_size(self->lefts, 0);
  for (guint i = 0; i <= count; x += widths[i++])
    g_array_append_val(self->lefts, x);
}

void ms_grid_measure(MsGrid *self) {
  if (ms_text_cache_follow_font(self->text_cache))
    g_hash_table_remove_all(self->fitted);
  else if (self->measured)
    return;
  char digits[16];
  g_snprintf(digits, sizeof digits, "%02u", ms_table_n_rows(ms_view_table(self->view)));
  self->measured = true;
  self->row_height = ms_text_cache_height(self->text_cache) + 9;
  self->header_height = self->row_height + 2;
  self->gutter_width =
      ms_text_cache_width(self->text_cache, digits, MS_FACE_SMALL) + 2 * MS_CELL_PADDING;
  place_fields(self);
}

void ms_grid_fit_typed(MsGrid *self) {
  self->just_typed = true;
  self->measured = false;
  ms_grid_measure(self);
}
