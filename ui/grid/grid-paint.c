/* Draws the grid: three panes of fields side by side, of which the middle one scrolls. */
#include "ui/grid/grid-private.h"
#include "ui/grid/painter.h"
#include "ui/widgets/word-wrap.h"

#include <glib/gi18n.h>

typedef struct {
  guint first, end; /* fields on screen */
  int x, width;
} Pane;

static int widget_height(MsPainter *painter) {
  return gtk_widget_get_height(GTK_WIDGET(painter->grid));
}

static void push_clip(MsPainter *painter, GdkRectangle area) {
  graphene_rect_t bounds = ms_rect(area);

  gtk_snapshot_push_clip(painter->snapshot, &bounds);
}

/* The cells from one spot to another, with the lines above and left of them. */
static GdkRectangle block_area(MsPainter *painter, MsSpot first, MsSpot last) {
  GdkRectangle a = ms_grid_cell_area(painter->grid, first);
  GdkRectangle b = ms_grid_cell_area(painter->grid, last);

  return (GdkRectangle){a.x - 1, a.y - 1, b.x + b.width - a.x + 1, b.y + b.height - a.y + 1};
}

static bool line_is_selected(MsPainter *painter, guint line) {
  return line <= ms_view_n_lines(painter->view) &&
         ms_view_row_is_selected(painter->view, ms_view_row(painter->view, line));
}

static bool field_is_selected(MsPainter *painter, guint field) {
  return ms_view_field_is_selected(painter->view, ms_view_field(painter->view, field));
}

static GdkRGBA selection_color(MsPainter *painter) {
  return painter->focused ? painter->theme->accent : painter->theme->dim_text;
}

static void paint_selected_lines(MsPainter *painter, Pane pane, guint top, guint bottom) {
  for (guint left = pane.first, right; left < pane.end; left = right + 1) {
    for (right = left;
         right < pane.end && ms_view_spot_is_selected(painter->view, (MsSpot){top, right});)
      right++;
    if (right == left)
      continue;
    GdkRectangle area = block_area(painter, (MsSpot){top, left}, (MsSpot){bottom, right - 1});
    ms_paint_fill(painter, area, ms_rgba_with_alpha(painter->theme->accent_fill, 0.14F));
    ms_paint_outline(painter, area, 0, 1, selection_color(painter));
  }
}

static bool are_selected_alike(MsPainter *painter, Pane pane, guint line, guint other) {
  for (guint field = pane.first; field < pane.end; field++)
    if (ms_view_spot_is_selected(painter->view, (MsSpot){line, field}) !=
        ms_view_spot_is_selected(painter->view, (MsSpot){other, field}))
      return false;
  return true;
}

static void paint_selection(MsPainter *painter, Pane pane) {
  if (ms_view_n_selected_rows(painter->view) <= 1 && ms_view_n_selected_fields(painter->view) == 1)
    return;
  for (guint top = painter->first_line, end; top < painter->end_line; top = end) {
    for (end = top + 1; end < painter->end_line && are_selected_alike(painter, pane, top, end);)
      end++;
    paint_selected_lines(painter, pane, top, end - 1);
  }
}

static void paint_cursor(MsPainter *painter, Pane pane) {
  GdkRectangle area = block_area(painter, painter->cursor, painter->cursor);
  GdkRGBA color = selection_color(painter);
  MsPart control = ms_grid_cursor_control(painter->grid);
  MsSpot corner;

  if (painter->cursor.field >= pane.first && painter->cursor.field < pane.end) {
    ms_paint_outline(painter, area, 2, 2, color);
    if (control == MS_PART_PICKER_BUTTON)
      ms_paint_icon(painter, "pan-down-symbolic",
                    ms_inset(area, area.width - MS_BUTTON_WIDTH - 1, 1), color);
    if (control == MS_PART_GRIP)
      ms_paint_text(painter, "‹›", (MsTextInk){MS_FACE_BOLD, color, 0.5F},
                    ms_inset(area, 2, area.width - MS_BUTTON_WIDTH));
  }
  if (ms_grid_fill_corner(painter->grid, &corner) && corner.field >= pane.first &&
      corner.field < pane.end) {
    area = block_area(painter, corner, corner);
    GdkRectangle handle = {area.x + area.width - 5, area.y + area.height - 5, 7, 7};
    ms_paint_fill(painter, handle, color);
    ms_paint_outline(painter, handle, 0, 1, painter->theme->background);
  }
}

static void paint_cells(MsPainter *painter, Pane pane) {
  MsGrid *grid = painter->grid;
  const MsTheme *theme = painter->theme;
  guint n_lines = ms_view_n_lines(painter->view);
  int x = ms_grid_field_x(grid, pane.first), top = grid->header_height;
  int width = ms_grid_field_x(grid, pane.end - 1) + ms_grid_field_width(grid, pane.end - 1) - x;
  int height = MIN(ms_grid_line_y(grid, painter->end_line), widget_height(painter)) - top;

  for (guint field = pane.first; field < pane.end; field++) {
    GdkRectangle strip = {ms_grid_field_x(grid, field), top, ms_grid_field_width(grid, field),
                          height};
    if (!ms_view_field(painter->view, field)->column)
      ms_paint_fill(painter, strip, theme->header_background);
    ms_paint_fill(painter, ms_inset(strip, strip.width - 1, 0), theme->line);
  }
  ms_paint_fill(
      painter,
      (GdkRectangle){x, ms_grid_line_y(grid, painter->cursor.line), width, grid->row_height},
      ms_rgba_with_alpha(theme->accent_fill, 0.05F));
  for (guint line = painter->first_line; line < painter->end_line; line++) {
    int y = ms_grid_line_y(grid, line);
    ms_paint_fill(painter, (GdkRectangle){x, y + grid->row_height - 1, width, 1}, theme->line);
    for (guint field = pane.first; line < n_lines && field < pane.end; field++)
      ms_paint_cell(painter, (MsSpot){line, field},
                    (GdkRectangle){ms_grid_field_x(grid, field), y,
                                   ms_grid_field_width(grid, field) - 1, grid->row_height - 1});
  }
  if (pane.first == 0 && painter->end_line > n_lines &&
      !ms_table_has_one_row(ms_view_table(painter->view)))
    ms_paint_text(painter, _("New row"), (MsTextInk){MS_FACE_SMALL, theme->dim_text},
                  ms_inset(ms_grid_cell_area(grid, (MsSpot){n_lines, 0}),
                           MS_CELL_PADDING + ms_grid_indent(grid, MS_NO_ROW), MS_BUTTON_WIDTH));
  paint_selection(painter, pane);
  paint_cursor(painter, pane);
}

/* Columns that the game's timing has no use for were not hidden by the designer. */
static bool follows_hidden_field(MsView *view, const MsField *field) {
  guint count;
  const MsField *const *fields = ms_view_all_fields(view, &count);

  bool follows = false;
  for (guint i = 0; i < count && fields[i] != field; i++)
    follows = fields[i]->hidden && !fields[i]->column == !field->column &&
              (follows || !ms_view_timing_hides(view, fields[i]));
  return follows;
}

static void paint_title(MsPainter *painter, guint index) {
  MsGrid *grid = painter->grid;
  const MsTheme *theme = painter->theme;
  const MsField *field = ms_view_field(painter->view, index);
  GdkRectangle area = {ms_grid_field_x(grid, index), 0, ms_grid_field_width(grid, index) - 1,
                       grid->header_height - 1};
  bool numeric = ms_view_field_is_numeric(painter->view, field), descending;
  bool selected = field_is_selected(painter, index);
  bool sorted = ms_view_sort_field(painter->view, &descending) == field;
  bool ticked = ms_view_has_ticks(painter->view, field);
  bool hovered = grid->hover.spot.field == index &&
                 (grid->hover.part == MS_PART_HEADER || grid->hover.part == MS_PART_HEADER_BUTTON);
  int rest = area.width - MS_BUTTON_WIDTH;
  GdkRectangle button = numeric ? ms_inset(area, 0, rest) : ms_inset(area, rest, 0);

  if (selected)
    ms_paint_fill(painter, area, ms_rgba_with_alpha(theme->accent_fill, 0.14F));
  ms_paint_fill(painter, (GdkRectangle){area.x + area.width, 0, 1, area.height}, theme->line);
  if (follows_hidden_field(painter->view, field))
    ms_paint_fill(painter, ms_inset(area, 0, area.width - 2), theme->dim_text);
  int mark = hovered || sorted || ticked ? MS_BUTTON_WIDTH - 2 : MS_CELL_PADDING;
  if (area.width > MS_MIN_FIELD_WIDTH || mark == MS_CELL_PADDING)
    ms_paint_text(
        painter, ms_grid_is_folded(grid, index) ? "↳" : ms_view_field_title(painter->view, field),
        (MsTextInk){MS_FACE_TITLE, selected ? theme->accent : theme->text, numeric ? 1 : 0},
        numeric ? ms_inset(area, mark - 2, mark == MS_CELL_PADDING ? mark : 0)
                : ms_inset(area, mark == MS_CELL_PADDING ? mark : 2, mark - 2));
  if (hovered)
    ms_paint_icon(painter, "pan-down-symbolic", button,
                  grid->hover.part == MS_PART_HEADER_BUTTON ? theme->text : theme->dim_text);
  else if (ticked)
    ms_paint_icon(painter, "ms-filter-symbolic", button, theme->accent);
  else if (sorted)
    ms_paint_text(painter, descending ? "↓" : "↑", (MsTextInk){MS_FACE_BOLD, theme->accent, 0.5F},
                  button);
  if (index == grid->last_own)
    ms_paint_icon(painter, "list-add-symbolic", ms_grid_new_header_area(grid), theme->dim_text);
}

static void paint_pane(MsPainter *painter, Pane pane) {
  int header_height = painter->grid->header_height;

  if (pane.first >= pane.end || pane.width <= 0)
    return;
  push_clip(painter, (GdkRectangle){pane.x, 0, pane.width, header_height});
  for (guint field = pane.first; field < pane.end; field++)
    paint_title(painter, field);
  gtk_snapshot_pop(painter->snapshot);
  push_clip(painter, (GdkRectangle){pane.x - 1, header_height - 1, pane.width + 1,
                                    MAX(widget_height(painter) - header_height + 1, 0)});
  painter->in_sight = (GdkRectangle){pane.x, 0, pane.width, widget_height(painter)};
  paint_cells(painter, pane);
  gtk_snapshot_pop(painter->snapshot);
}

/* As problems count rows; under an owner, as its steps count each other. */
static guint row_number(MsView *view, MsRow row) {
  MsRow owner = ms_view_owner(view);
  guint count, index = 0;

  if (owner == MS_NO_ROW)
    return ms_row_position(ms_view_table(view), row) + 1;
  if (ms_view_list(view).column)
    return ms_view_line(view, row) + 1;
  const MsRow *owned = ms_table_owned_rows(ms_view_table(view), owner, &count);
  while (index < count && owned[index] != row)
    index++;
  return index + 1;
}

static void paint_row_numbers(MsPainter *painter) {
  MsGrid *grid = painter->grid;
  const MsTheme *theme = painter->theme;

  push_clip(painter,
            (GdkRectangle){0, grid->header_height, grid->gutter_width, widget_height(painter)});
  for (guint line = painter->first_line; line < painter->end_line; line++) {
    GdkRectangle area = {0, ms_grid_line_y(grid, line), grid->gutter_width - 1, grid->row_height};
    MsRow row = ms_view_row(painter->view, line);
    bool selected = line_is_selected(painter, line);
    if (row == MS_NO_ROW)
      g_string_assign(painter->text, ms_table_has_one_row(ms_view_table(painter->view)) ? "" : "+");
    else
      g_string_printf(painter->text, "%u", row_number(painter->view, row));
    if (selected)
      ms_paint_fill(painter, area, ms_rgba_with_alpha(theme->accent_fill, 0.14F));
    area.height--;
    ms_paint_text(painter, painter->text->str,
                  (MsTextInk){MS_FACE_SMALL, selected ? theme->accent : theme->dim_text, 1},
                  ms_inset(area, 0, MS_CELL_PADDING - 1));
  }
  gtk_snapshot_pop(painter->snapshot);
}

static char *dup_advice(MsView *view) {
  if (ms_view_is_filtered(view))
    return g_markup_printf_escaped("<b>%s</b>\n%s", _("No Matching Rows"),
                                   _("Change the filter, or empty it to see every row."));
  const MsTableSpec *spec = ms_schema_table(ms_table_kind(ms_view_table(view)));
  return g_markup_printf_escaped(
      "<b>%s</b>\n%s\n%s", _("No Rows Yet"), spec->help ? _(spec->help) : "",
      _("Type in the line above to add the first one, or paste rows from a spreadsheet."));
}

static void paint_advice(MsPainter *painter) {
  GtkWidget *widget = GTK_WIDGET(painter->grid);
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, NULL);
  g_autofree char *markup = dup_advice(painter->view);
  int top = ms_grid_line_y(painter->grid, 1), height;
  int width = CLAMP(gtk_widget_get_width(widget) - 2 * painter->grid->gutter_width, 1, 520);

  pango_layout_set_markup(layout, markup, -1);
  g_autoptr(PangoAttrList) words = ms_dup_unbroken_words(pango_layout_get_text(layout));
  pango_attr_list_splice(pango_layout_get_attributes(layout), words, 0, 0);
  pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
  pango_layout_set_spacing(layout, 4 * PANGO_SCALE);
  pango_layout_set_width(layout, width * PANGO_SCALE);
  pango_layout_get_pixel_size(layout, NULL, &height);
  int x = (gtk_widget_get_width(widget) - width) / 2;
  int y = top + MAX((widget_height(painter) - top - height) / 3, 4);
  gtk_snapshot_save(painter->snapshot);
  gtk_snapshot_translate(painter->snapshot, &GRAPHENE_POINT_INIT((float)x, (float)y));
  gtk_snapshot_append_layout(painter->snapshot, layout, &painter->theme->dim_text);
  gtk_snapshot_restore(painter->snapshot);
}

/* Where a dragged column would land. */
static void paint_drop_line(MsPainter *painter) {
  const MsDrag *drag = &painter->grid->drag;
  int x = ms_grid_field_x(painter->grid, drag->drop_field);

  if (drag->drop_field > drag->start.spot.field)
    x += ms_grid_field_width(painter->grid, drag->drop_field);
  ms_paint_fill(painter, (GdkRectangle){x - 2, 0, 3, widget_height(painter)},
                painter->theme->accent);
}

static void paint_rows_to_add(MsPainter *painter) {
  MsGrid *grid = painter->grid;
  guint first = ms_view_n_lines(painter->view);
  guint last = first + ms_grid_lines_dragged_past_end(grid) - 1;

  ms_paint_outline(painter,
                   block_area(painter, (MsSpot){first, grid->drag.first.field},
                              (MsSpot){last, grid->drag.start.spot.field}),
                   0, 1, painter->theme->accent);
}

void ms_grid_paint(MsGrid *self, GtkSnapshot *snapshot) {
  GtkWidget *widget = GTK_WIDGET(self);
  int width = gtk_widget_get_width(widget), height = gtk_widget_get_height(widget);
  GdkRectangle middle = ms_grid_scrolling_area(self);
  int middle_end = middle.x + middle.width;
  guint n_fields = ms_view_n_fields(self->view);
  const MsTheme *theme = ms_theme_get();
  g_autoptr(GString) text = g_string_new(NULL);
  MsPainter painter = {self,
                       self->view,
                       snapshot,
                       theme,
                       text,
                       ms_view_cursor(self->view),
                       ms_grid_line_at(self, middle.y),
                       ms_grid_line_at(self, height) + 1,
                       gtk_widget_get_focus_child(widget) != NULL,
                       widget,
                       self->text_cache};
  int bottom = MIN(ms_grid_line_y(self, painter.end_line), height);

  ms_paint_fill(&painter, (GdkRectangle){0, 0, width, height}, theme->background);
  ms_paint_fill(&painter, (GdkRectangle){0, 0, width, middle.y}, theme->header_background);
  ms_paint_fill(&painter, (GdkRectangle){0, 0, self->gutter_width, bottom},
                theme->header_background);
  ms_paint_fill(&painter, (GdkRectangle){self->gutter_width - 1, 0, 1, bottom}, theme->line);
  ms_paint_fill(&painter, (GdkRectangle){0, middle.y - 1, width, 1}, theme->strong_line);
  paint_row_numbers(&painter);
  if (self->first_pinned < n_fields)
    paint_pane(&painter, (Pane){self->first_pinned, n_fields, middle_end, width - middle_end});
  paint_pane(&painter, (Pane){MAX(ms_grid_field_at(self, middle.x), 1),
                              ms_grid_field_at(self, middle_end - 1) + 1, middle.x, middle.width});
  paint_pane(&painter, (Pane){0, 1, self->gutter_width, middle.x - self->gutter_width});
  if (self->scroll->x > 0)
    ms_paint_fill(&painter, (GdkRectangle){middle.x - 1, 0, 2, bottom}, theme->strong_line);
  if (self->first_pinned < n_fields)
    ms_paint_fill(&painter, (GdkRectangle){middle_end - 1, 0, 2, bottom}, theme->strong_line);
  if (ms_view_n_lines(self->view) == 0)
    paint_advice(&painter);
  if (self->drag.kind == MS_DRAG_FIELD && self->drag.begun)
    paint_drop_line(&painter);
  if (self->drag.kind == MS_DRAG_FILL && ms_grid_lines_dragged_past_end(self) > 0)
    paint_rows_to_add(&painter);
}
