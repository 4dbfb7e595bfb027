/* What one cell looks like. */
#include "model/cell-colors.h"
#include "sheet/cell-look.h"
#include "ui/grid/grid-private.h"
#include "ui/grid/painter.h"
#include "ui/widgets/bitmaps.h"

#include <glib/gi18n.h>

enum { MARK_WIDTH = 12, CORNER_SIZE = 9, BOX_SIZE = 14 };

static void paint_hatching(MsPainter *painter, GdkRectangle area) {
  GdkRGBA ink = ms_rgba_with_alpha(painter->theme->text, 0.16F), none = ms_rgba_with_alpha(ink, 0);
  GskColorStop stops[] = {{0, none}, {0.7F, none}, {0.85F, ink}, {1, none}};
  graphene_rect_t bounds = ms_rect(area);
  graphene_point_t start = {-(float)(int)painter->grid->scroll->x,
                            -(float)((int)painter->grid->scroll->y % 10)};

  gtk_snapshot_append_repeating_linear_gradient(painter->snapshot, &bounds, &start,
                                                &GRAPHENE_POINT_INIT(start.x + 5, start.y + 5),
                                                stops, G_N_ELEMENTS(stops));
}

/* An error fills the corner, and a warning is a dot. */
void ms_paint_problem(MsPainter *painter, GdkRectangle area, bool error) {
  GdkRGBA color = error ? painter->theme->error : painter->theme->warning;
  int right = area.x + area.width;

  ms_paint_fill(painter, area,
                ms_rgba_with_alpha(error ? color : ms_rgba_from_rgb(0xf5c211), 0.14F));
  if (error) {
    for (int i = 0; i < CORNER_SIZE; i++)
      ms_paint_fill(painter,
                    (GdkRectangle){right - CORNER_SIZE + i, area.y + i, CORNER_SIZE - i, 1}, color);
  } else {
    ms_paint_rounded(painter, (GdkRectangle){right - 8, area.y + 2, 6, 6}, 3, color);
  }
}

static void paint_wash(MsPainter *painter, GdkRectangle area, GdkRGBA color) {
  ms_paint_fill(painter, area, color);
  painter->theme = ms_theme_get_on_wash();
}

static void paint_color(MsPainter *painter, const MsField *field, MsRow row, GdkRectangle area) {
  static const struct {
    guint32 rgb;
    float light, dark; /* its opacity */
  } WASHES[MS_N_CELL_COLORS] = {
      [MS_CELL_COLOR_RED] = {0xf0283c, 0.22F, 0.28F},
      [MS_CELL_COLOR_ORANGE] = {0xff7800, 0.28F, 0.23F},
      [MS_CELL_COLOR_YELLOW] = {0xffe100, 0.38F, 0.16F},
      [MS_CELL_COLOR_GREEN] = {0x2ed15a, 0.28F, 0.19F},
      [MS_CELL_COLOR_BLUE] = {0x00a0ff, 0.26F, 0.24F},
      [MS_CELL_COLOR_PURPLE] = {0xb04cf0, 0.24F, 0.3F},
      [MS_CELL_COLOR_GREY] = {0x808080, 0.24F, 0.3F},
  };
  MsCellColor color = ms_cell_color(ms_view_table(painter->view), field->column, row);
  float opacity = painter->theme->dark ? WASHES[color].dark : WASHES[color].light;

  if (color != MS_CELL_COLOR_NONE)
    paint_wash(painter, area, ms_rgba_with_alpha(ms_rgba_from_rgb(WASHES[color].rgb), opacity));
}

static void paint_heat(MsPainter *painter, const MsField *field, MsValue value, GdkRectangle area) {
  double number;

  if (field->heat && ms_value_get_number(value, &number))
    paint_wash(painter, area, ms_theme_heat(ms_view_heat(painter->view, field, number)));
}

static void paint_check_box(MsPainter *painter, bool checked, bool own, GdkRectangle area) {
  const MsTheme *theme = painter->theme;
  GdkRectangle box = ms_centred(area, BOX_SIZE, BOX_SIZE);

  if (checked && own)
    ms_paint_rounded(painter, box, 4, theme->accent_fill);
  else
    ms_paint_outline(painter, box, 4, own ? 2 : 1,
                     ms_rgba_with_alpha(theme->dim_text, own ? 1 : 0.7F));
  if (checked)
    ms_paint_text(painter, "✓",
                  (MsTextInk){MS_FACE_TITLE, own ? theme->on_accent_fill : theme->dim_text, 0.5F},
                  area);
}

/* The items from `first` up to `end`. */
static void paint_chips(MsPainter *painter, const MsColumn *column, const MsList *list, guint first,
                        guint end, MsTextInk ink, GdkRectangle area) {
  MsTextCache *text_cache = painter->text_cache;
  bool own = ink.face != MS_FACE_ITALIC;
  int more_width = ms_text_cache_width(text_cache, "+00", MS_FACE_SMALL);

  ink.face = !own ? MS_FACE_SMALL_ITALIC : ink.face == MS_FACE_BOLD ? MS_FACE_TITLE : MS_FACE_SMALL;
  area = ms_inset(ms_centred(area, area.width, area.height - 7), -3, -3);
  for (guint i = first; i < end; i++) {
    int room = area.width - (i + 1 < end ? more_width : 0);
    g_autofree char *item = ms_column_dup_item_text(column, list->items[i]);
    int width = ms_text_cache_width(text_cache, item, ink.face) + 2 * MS_CHIP_PADDING;
    if (width > room && (i > first || room < 4 * MS_CHIP_PADDING)) {
      g_string_printf(painter->text, "+%u", end - i);
      ms_paint_text(painter, painter->text->str,
                    (MsTextInk){MS_FACE_SMALL, painter->theme->dim_text}, area);
      return;
    }
    GdkRectangle chip = {area.x, area.y, MIN(width, room), area.height};
    if (own)
      ms_paint_rounded(painter, chip, 6, ms_rgba_with_alpha(painter->theme->accent_fill, 0.16F));
    else
      ms_paint_outline(painter, chip, 6, 1, painter->theme->strong_line);
    ms_paint_text(painter, item, ink, ms_inset(chip, MS_CHIP_PADDING, MS_CHIP_PADDING));
    area = ms_inset(area, chip.width + MS_CHIP_GAP, 0);
  }
}

/* Each spare line takes one item, and the last line the rest. */
static void paint_list(MsPainter *painter, const MsColumn *column, const MsList *list,
                       MsTextInk ink, GdkRectangle area) {
  guint last = MIN(painter->spare_lines, list->length - 1);

  for (guint i = 0; i <= last; i++, area.y += area.height)
    paint_chips(painter, column, list, i, i < last ? i + 1 : list->length, ink, area);
}

static GdkRectangle paint_swatch(MsPainter *painter, guint32 rgb, GdkRectangle area) {
  GdkRectangle swatch =
      ms_centred((GdkRectangle){area.x, area.y, BOX_SIZE, area.height}, BOX_SIZE, BOX_SIZE);

  if (area.width >= BOX_SIZE) {
    ms_paint_rounded(painter, swatch, 4, ms_rgba_from_rgb(rgb));
    ms_paint_outline(painter, swatch, 4, 1, ms_rgba_with_alpha(painter->theme->text, 0.25F));
  }
  return ms_inset(area, BOX_SIZE + 6, 0);
}

/* Draws the row's place in its family, and returns the room that is left for its name. */
static GdkRectangle paint_branch(MsPainter *painter, MsRow row, GdkRectangle area) {
  int indent = ms_grid_indent(painter->grid, row);
  guint n_descendants;

  if (indent == 0 || indent > area.width)
    return area;
  for (int x = MS_INDENT; x < indent; x += MS_INDENT)
    ms_paint_fill(painter, (GdkRectangle){area.x + x - MS_INDENT + 3, area.y, 1, area.height + 1},
                  painter->theme->line);
  area = ms_inset(area, indent, 0);
  ms_row_descendants(ms_view_table(painter->view), row, &n_descendants);
  if (n_descendants == 0)
    return area;
  bool folded = ms_view_is_folded(painter->view, row);
  ms_paint_icon(painter, folded ? "pan-end-symbolic" : "pan-down-symbolic",
                (GdkRectangle){area.x - MS_ICON_SIZE - 2, area.y, MS_ICON_SIZE, area.height},
                painter->theme->dim_text);
  if (!folded)
    return area;
  g_string_printf(painter->text, "+%u", n_descendants);
  MsTextInk ink = {MS_FACE_SMALL, painter->theme->dim_text, 1};
  return ms_inset(area, 0, ms_paint_text(painter, painter->text->str, ink, area) + 4);
}

/* Returns the room that is left for the name. */
static GdkRectangle paint_picture(MsPainter *painter, MsRow row, GdkRectangle area) {
  const MsTable *table = ms_view_table(painter->view);
  int width = ms_grid_picture_width(painter->grid), side = width - 4;
  MsRowPicture picture;

  if (width == 0 || width > area.width)
    return area;
  if (ms_row_picture(table, row, &picture))
    ms_bitmap_snapshot(ms_bitmap_find(ms_table_document(table), &picture, MS_BITMAP_SMALL,
                                      GTK_WIDGET(painter->grid)),
                       painter->snapshot, ms_rect((GdkRectangle){area.x, area.y + 1, side, side}));
  return ms_inset(area, width, 0);
}

static MsTextInk ink_for(MsPainter *painter, const MsLook *look) {
  const MsTheme *theme = painter->theme;

  if (look->problem != MS_PROBLEM_NONE && ms_problem_code_is_error(look->problem))
    return (MsTextInk){MS_FACE_PLAIN, theme->error};
  if (look->origin <= MS_ORIGIN_INHERITED)
    return (MsTextInk){MS_FACE_ITALIC, theme->dim_text};
  return (MsTextInk){look->origin == MS_ORIGIN_OWN ? MS_FACE_PLAIN : MS_FACE_BOLD,
                     look->unused ? theme->dim_text : theme->text};
}

/* Marks a computed or redundant cell at its left, and returns the room that is left. */
static GdkRectangle paint_mark(MsPainter *painter, const MsLook *look, GdkRectangle area) {
  const MsTheme *theme = painter->theme;
  GdkRectangle place = {area.x - 3, area.y, MARK_WIDTH, area.height};

  if (look->computed && look->origin <= MS_ORIGIN_INHERITED)
    ms_paint_text(painter, "ƒ", (MsTextInk){MS_FACE_SMALL_ITALIC, theme->dim_text}, place);
  else if (look->computed)
    ms_paint_text(painter, "ƒ", (MsTextInk){MS_FACE_TITLE, theme->accent}, place);
  else if (look->origin == MS_ORIGIN_REDUNDANT)
    ms_paint_text(painter, "=", (MsTextInk){MS_FACE_TITLE, theme->warning}, place);
  else
    return area;
  return ms_inset(area, MARK_WIDTH - 3, 0);
}

/* A number that is cut short would read as another, so it gets fewer digits instead. */
static void fit_number(MsPainter *painter, double number, MsFace face, int width) {
  for (int digits = 3;
       digits >= 0 && ms_text_cache_width(painter->text_cache, painter->text->str, face) > width;
       digits--) {
    g_string_assign(painter->text, digits > 0 ? "" : "#");
    if (digits > 0)
      ms_number_append_brief(number, digits, painter->text);
  }
}

/* In a cell that is scrolled partly out of sight, a number moves into the part that shows. Where
 * that is too narrow it becomes "…", since "#" in every row looks like a fault. */
static void bring_into_sight(MsPainter *painter, MsFace face, GdkRectangle *area) {
  enum { EDGE = 3 };
  GdkRectangle sight = painter->in_sight;
  int left = MAX(sight.x - area->x, 0);
  int right = MAX(area->x + area->width - (sight.x + sight.width - EDGE), 0);
  if (sight.width == 0 || left + right == 0)
    return;
  *area = ms_inset(*area, left, right);
  if (ms_text_cache_width(painter->text_cache, painter->text->str, face) > area->width)
    g_string_assign(painter->text,
                    ms_text_cache_width(painter->text_cache, "…", face) <= area->width ? "…" : "");
}

static void paint_figure(MsPainter *painter, const MsField *field, MsRow row, GdkRectangle area) {
  MsExtras *extras = ms_view_extras(painter->view);
  MsFigure figure = extras->read(extras, field->extra, row);
  bool ready = figure.state == MS_FIGURE_READY;

  paint_heat(painter, field, ready ? MS_NUMBER(figure.value) : MS_EMPTY, area);
  const MsTheme *theme = painter->theme;
  if (ready && extras->specs[field->extra].bar) {
    GdkRectangle bar = ms_centred(area, area.width - 6, area.height - 7);
    bar.width = (int)(bar.width * CLAMP(figure.value, 0, 100) / 100);
    ms_paint_rounded(painter, bar, 3, ms_rgba_with_alpha(theme->accent_fill, 0.28F));
  }
  if (ready && figure.off_target)
    ms_paint_problem(painter, area, false);
  ms_view_get_text(painter->view, field, row, painter->text);
  area = ms_inset(area, 2, MS_CELL_PADDING);
  if (ready)
    fit_number(painter, figure.value, MS_FACE_PLAIN, area.width);
  bring_into_sight(painter, MS_FACE_PLAIN, &area);
  ms_paint_text(
      painter, painter->text->str,
      (MsTextInk){MS_FACE_PLAIN, ready && !figure.estimate ? theme->text : theme->dim_text, 1},
      area);
}

static void paint_value(MsPainter *painter, const MsField *field, MsRow row, const MsLook *look,
                        GdkRectangle area) {
  MsTextInk ink = ink_for(painter, look);
  const MsColumnSpec *spec = ms_column_spec(field->column);

  if (look->value.kind == MS_VALUE_LIST && look->value.list->length > 0) {
    paint_list(painter, field->column, look->value.list, ink, area);
    return;
  }
  if (spec->role == MS_ROLE_NAME && ms_row_is_abstract(ms_view_table(painter->view), row))
    ink.face = MS_FACE_ITALIC;
  ink.align = ms_type_is_numeric(spec->type) ? 1 : 0;
  ms_view_get_text(painter->view, field, row, painter->text);
  bool emptied = painter->text->len == 0 && look->origin > MS_ORIGIN_INHERITED && !look->computed;
  if (look->value.kind == MS_VALUE_COLOR) {
    area = paint_swatch(painter, look->value.rgb, area);
    if (ms_text_cache_width(painter->text_cache, painter->text->str, ink.face) > area.width)
      return;
  }
  double number = 0;
  if (ms_type_is_numeric(spec->type) && ms_value_get_number(look->value, &number)) {
    fit_number(painter, number, ink.face, area.width);
    bring_into_sight(painter, ink.face, &area);
  }
  int width = ms_paint_text(painter, emptied ? "∅" : painter->text->str, ink, area);
  g_autofree char *shown = ms_cell_dup_display_name(field->column, row);
  if (shown && area.width > width + 2 * MS_CELL_PADDING)
    ms_paint_text(painter, shown, (MsTextInk){MS_FACE_PLAIN, painter->theme->dim_text},
                  ms_inset(area, width + MS_CELL_PADDING, 0));
}

static bool is_check_box(const MsField *field, const MsLook *look) {
  return ms_column_spec(field->column)->type == MS_TYPE_BOOL && look->value.kind != MS_VALUE_ERROR;
}

static void paint_flag(MsPainter *painter, const MsLook *look, GdkRectangle area) {
  paint_check_box(painter, look->value.kind == MS_VALUE_BOOL && look->value.flag,
                  look->origin > MS_ORIGIN_INHERITED, area);
}

void ms_paint_content(MsPainter *painter, const MsField *field, MsRow row, const MsLook *look,
                      GdkRectangle area) {
  area = paint_mark(painter, look, area);
  if (is_check_box(field, look))
    paint_flag(painter, look, (GdkRectangle){area.x, area.y, BOX_SIZE, area.height});
  else
    paint_value(painter, field, row, look, area);
}

static void paint_cell(MsPainter *painter, MsSpot spot, GdkRectangle area) {
  const MsField *field = ms_view_field(painter->view, spot.field);
  MsRow row = ms_view_row(painter->view, spot.line);

  paint_color(painter, field, row, area);
  if (!field->column && !ms_view_field_is_numeric(painter->view, field)) {
    ms_view_get_text(painter->view, field, row, painter->text);
    ms_paint_text(painter, painter->text->str, (MsTextInk){MS_FACE_PLAIN, painter->theme->text},
                  ms_inset(area, MS_CELL_PADDING, MS_CELL_PADDING));
    return;
  }
  if (!field->column) {
    paint_figure(painter, field, row, area);
    return;
  }
  MsLook look = ms_cell_look(field->column, row);
  paint_heat(painter, field, look.value, area);
  if (look.unused)
    paint_hatching(painter, area);
  if (look.problem != MS_PROBLEM_NONE)
    ms_paint_problem(painter, area, ms_problem_code_is_error(look.problem));
  if ((look.unused && look.origin <= MS_ORIGIN_INHERITED) ||
      ms_grid_is_folded(painter->grid, spot.field))
    return;

  bool at_cursor = spot.line == painter->cursor.line && spot.field == painter->cursor.field;
  MsPart control = at_cursor ? ms_grid_cursor_control(painter->grid) : MS_PART_NOTHING;
  GdkRectangle room = ms_inset(
      area, MS_CELL_PADDING, control == MS_PART_PICKER_BUTTON ? MS_BUTTON_WIDTH : MS_CELL_PADDING);
  if (spot.field == 0)
    room = paint_picture(painter, row, paint_branch(painter, row, room));
  /* A number that is partly out of sight needs the room of its mark. */
  GdkRectangle sight = painter->in_sight;
  bool is_cut = sight.width > 0 && room.x + room.width > sight.x + sight.width &&
                ms_view_field_is_numeric(painter->view, field);
  if (control != MS_PART_GRIP && !is_cut)
    room = paint_mark(painter, &look, room);
  if (is_check_box(field, &look))
    paint_flag(painter, &look, area);
  else
    paint_value(painter, field, row, &look, room);
}

void ms_paint_cell(MsPainter *painter, MsSpot spot, GdkRectangle area) {
  const MsTheme *usual = painter->theme;

  paint_cell(painter, spot, area);
  painter->theme = usual;
}
