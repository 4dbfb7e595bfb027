/* What a form looks like. Values are drawn as the grid draws them. */
#include "model/game.h"
#include "ui/grid/painter.h"
#include "ui/grid/picker.h"
#include "ui/inspector/field-list-private.h"

#include <glib/gi18n.h>

enum { RADIUS = 5, ARROW_WIDTH = 18 };

static void paint_heading(MsFieldList *self, MsPainter *painter, const MsFormLine *line,
                          GdkRectangle area) {
  area.y += area.height - self->line_height;
  area.height = self->line_height;
  int width =
      ms_paint_text(painter, line->title, (MsTextInk){MS_FACE_BOLD, painter->theme->text}, area);

  ms_paint_fill(painter, ms_inset(ms_centred(area, area.width, 1), width + MS_FORM_PADDING, 0),
                painter->theme->line);
}

static void paint_link(MsPainter *painter, const MsFormLine *line, GdkRectangle area) {
  const MsTheme *theme = painter->theme;
  int width = ms_paint_text(
      painter, line->title,
      (MsTextInk){MS_FACE_PLAIN, line->kind == MS_FORM_LINK ? theme->accent : theme->dim_text},
      area);

  if (line->detail)
    ms_paint_text(painter, line->detail, (MsTextInk){MS_FACE_SMALL, theme->dim_text},
                  ms_inset(area, width + MS_FORM_MARGIN, 0));
}

/* The box for all the rows is empty: it is only typed into. Compared values get the arrow's room
 * until the cursor comes. */
static void paint_box(MsFieldList *self, MsPainter *painter, const MsFormLine *line,
                      MsFormSpot spot) {
  const MsTheme *theme = painter->theme;
  GdkRectangle box = ms_field_list_box_area(self, spot);
  GdkRectangle room = ms_inset(box, MS_FORM_PADDING, MS_FORM_PADDING);
  MsRow row = ms_field_list_row(self, spot.box);
  bool at_cursor = spot.line == self->cursor.line && spot.box == self->cursor.box;

  const MsLineRoom *layout = &g_array_index(self->rooms, MsLineRoom, spot.line);
  painter->spare_lines = layout->stacked && row == MS_NO_ROW ? 0 : layout->spare_lines;
  room.height /= 1 + (int)painter->spare_lines;
  if (row != MS_NO_ROW)
    ms_paint_fill(painter, ms_centred(box, box.width - 2, box.height - 2),
                  line->differs ? ms_rgba_with_alpha(theme->accent_fill, 0.14F)
                                : ms_rgba_with_alpha(theme->text, 0.035F));
  ms_paint_outline(painter, box, RADIUS, 1, row == MS_NO_ROW ? theme->strong_line : theme->line);
  if (ms_picker_suits(line->column) && (spot.box == 0 || at_cursor)) {
    room.width -= ARROW_WIDTH - 2;
    ms_paint_icon(
        painter, "pan-down-symbolic",
        (GdkRectangle){box.x + box.width - ARROW_WIDTH - 2, box.y, ARROW_WIDTH, room.height},
        theme->dim_text);
  }
  if (row == MS_NO_ROW)
    return;
  if (layout->stacked) {
    g_autofree char *name = ms_row_dup_title(ms_view_table(painter->view), row);
    ms_paint_text(
        painter, name, (MsTextInk){MS_FACE_SMALL, theme->dim_text, 1},
        (GdkRectangle){MS_FORM_MARGIN, box.y, self->label_width - MS_FORM_PADDING, room.height});
  }
  MsLook look = ms_cell_look(line->column, row);
  if (look.problem != MS_PROBLEM_NONE)
    ms_paint_problem(painter, box, ms_problem_code_is_error(look.problem));
  if (line->differs)
    painter->theme = ms_theme_get_on_wash();
  if (!look.unused || look.origin > MS_ORIGIN_INHERITED)
    ms_paint_content(painter, ms_view_find_field(painter->view, line->column), row, &look, room);
  painter->theme = theme;
}

static void paint_notes(MsFieldList *self, MsPainter *painter, const MsFormLine *line,
                        guint index) {
  const MsTheme *theme = painter->theme;
  const MsLineRoom *room = &g_array_index(self->rooms, MsLineRoom, index);
  GdkRectangle source = ms_field_list_source_area(self, index);
  GdkRectangle note = ms_field_list_note_area(self, index);
  GdkRectangle unit = ms_field_list_box_area(self, (MsFormSpot){index, 0});
  MsTextInk dim = {MS_FACE_SMALL, theme->dim_text};

  unit.x += unit.width + MS_FORM_PADDING;
  unit.width = source.x - MS_FORM_PADDING - unit.x;
  if (ms_column_unit(line->column) && !room->wide &&
      ms_text_cache_width(self->text_cache, ms_column_unit(line->column), dim.face) <= unit.width)
    ms_paint_text(painter, ms_column_unit(line->column), dim, unit);
  if (line->detail)
    ms_paint_text(painter, line->detail,
                  (MsTextInk){MS_FACE_SMALL, line->target.table ? theme->accent : theme->dim_text},
                  source);
  if (line->formula)
    ms_paint_text(painter, line->formula, dim,
                  ms_inset(note, MS_FORM_PADDING, room->wide ? source.width + MS_FORM_PADDING : 0));
  if (!room->words)
    return;
  gtk_snapshot_save(painter->snapshot);
  gtk_snapshot_translate(painter->snapshot,
                         &GRAPHENE_POINT_INIT((float)note.x, (float)(note.y + note.height + 3)));
  gtk_snapshot_append_layout(painter->snapshot, room->words,
                             !line->trouble     ? &theme->dim_text
                             : line->is_warning ? &theme->warning
                                                : &theme->error);
  gtk_snapshot_restore(painter->snapshot);
}

static void paint_field(MsFieldList *self, MsPainter *painter, guint index, GdkRectangle area) {
  const MsFormLine *line = ms_row_form_line(self->form, index);

  ms_paint_text(painter, line->title, (MsTextInk){MS_FACE_PLAIN, painter->theme->text},
                (GdkRectangle){area.x, area.y, self->label_width - 4, self->line_height});
  for (MsFormSpot spot = {index, 0}; spot.box < ms_field_list_n_boxes(self); spot.box++)
    paint_box(self, painter, line, spot);
  if (self->form->n_rows == 1)
    paint_notes(self, painter, line, index);
  if (line->can_reset)
    ms_paint_icon(painter, "edit-undo-symbolic", ms_field_list_reset_area(self, index),
                  painter->theme->dim_text);
}

/* The names of the compared rows, which stay in sight. */
static void paint_header(MsFieldList *self, MsPainter *painter) {
  int width = gtk_widget_get_width(painter->widget), height = self->header_height;

  ms_paint_fill(painter, (GdkRectangle){0, 0, width, height}, painter->theme->header_background);
  ms_paint_fill(painter, (GdkRectangle){0, height - 1, width, 1}, painter->theme->line);
  for (MsFormSpot spot = {0, 0}; spot.box < ms_field_list_n_boxes(self); spot.box++) {
    GdkRectangle box = ms_field_list_box_area(self, spot);
    MsRow row = ms_field_list_row(self, spot.box);
    g_autofree char *name =
        row == MS_NO_ROW ? g_strdup(_("All")) : ms_row_dup_title(ms_view_table(painter->view), row);
    ms_paint_text(painter, name, (MsTextInk){MS_FACE_TITLE, painter->theme->text, 0.5F},
                  (GdkRectangle){box.x, 0, box.width, height});
  }
}

void ms_field_list_paint(MsFieldList *self, GtkSnapshot *snapshot) {
  GtkWidget *widget = GTK_WIDGET(self);
  g_autoptr(GString) scratch = g_string_new(NULL);
  MsPainter painter = {.view = self->form->view,
                       .snapshot = snapshot,
                       .theme = ms_theme_get(),
                       .text = scratch,
                       .widget = widget,
                       .text_cache = self->text_cache};

  for (guint i = 0; i < self->rooms->len; i++) {
    const MsFormLine *line = ms_row_form_line(self->form, i);
    GdkRectangle area = ms_field_list_line_area(self, i);
    if (area.y + area.height < 0 || area.y > gtk_widget_get_height(widget))
      continue;
    if (line->kind == MS_FORM_HEADING)
      paint_heading(self, &painter, line, area);
    else if (line->kind == MS_FORM_FIELD)
      paint_field(self, &painter, i, area);
    else
      paint_link(&painter, line, area);
  }
  if (ms_field_list_line(self) && gtk_widget_get_focus_child(widget))
    ms_paint_outline(&painter, ms_field_list_box_area(self, self->cursor), RADIUS, 2,
                     painter.theme->accent);
  if (self->header_height > 0)
    paint_header(self, &painter);
}
