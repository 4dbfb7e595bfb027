#include "balance/fit-cells-private.h"

#include "base/number.h"
#include "sheet/adjust.h"

#include <math.h>

/* The least factor on `inherited` that makes a row an elite, or by dividing a weakling. */
static const double MARKED_FACTOR = 1.5;

typedef struct {
  MsRow row;
  char *own;        /* as typed; NULL when blank */
  char *formula;    /* the text before the number; NULL for a plain value */
  double number;    /* at a factor of 1 */
  bool is_as_typed; /* whether that number gives the present value */
  bool is_roll;
  MsRoll roll;
} Cell;

struct MsFitCells {
  MsColumn *column;
  GArray *cells;
  double mean;         /* at a factor of 1 */
  bool numbers_differ; /* one digit would then blur their proportions: 260 and 340 are both 300 */
};

static void clear_cell(gpointer data) {
  const Cell *cell = data;
  g_free(cell->own);
  g_free(cell->formula);
}

/* "=level*10*" becomes "=level*" and 10, so that fitting again piles up no factors. */
static void take_last_factor(Cell *cell) {
  char *end = cell->formula + strlen(cell->formula) - 1, *start = end;
  while (g_ascii_isdigit(start[-1]) || start[-1] == '.' || start[-1] == ' ')
    start--;
  g_autofree char *digits = g_strstrip(g_strndup(start, end - start));
  double factor;
  if (start[-1] == '*' && ms_number_parse(digits, &factor) && factor > 0) {
    cell->number = factor;
    start[strspn(start, " ")] = '\0';
  }
}

static bool read_cell(const MsColumn *column, Cell *cell, double *value) {
  MsValue present = ms_cell_value(column, cell->row);
  *value = 0;
  if (!ms_value_get_number(present, value) && ms_cell_source(column, cell->row).text != NULL)
    return false;
  cell->is_as_typed = *value != 0;
  cell->own = g_strdup(ms_cell_text(column, cell->row));
  cell->number = *value = *value != 0 ? *value : 1;
  char *text =
      ms_cell_dup_adjusted(column, cell->row, (MsAdjustment){cell->is_as_typed ? '*' : '+', 1});
  if (text != NULL && text[0] == '=') {
    text[strlen(text) - 1] = '\0';
    cell->formula = g_steal_pointer(&text);
    cell->number = 1;
    if (cell->is_as_typed)
      take_last_factor(cell);
  } else if (present.kind == MS_VALUE_ROLL) {
    cell->is_roll = true;
    cell->roll = *present.roll;
  }
  g_free(text);
  return true;
}

MsFitCells *ms_fit_cells_new(MsColumn *column, const GArray *rows) {
  MsFitCells *cells = g_new0(MsFitCells, 1);
  cells->column = column;
  cells->cells = g_array_new(false, false, sizeof(Cell));
  g_array_set_clear_func(cells->cells, clear_cell);
  for (guint i = 0; rows != NULL && i < rows->len; i++) {
    Cell cell = {g_array_index(rows, MsRow, i)};
    double value;
    if (ms_cell_is_used(column, cell.row) && read_cell(column, &cell, &value)) {
      g_array_append_val(cells->cells, cell);
      cells->numbers_differ |= cell.number != g_array_index(cells->cells, Cell, 0).number;
      cells->mean += (value - cells->mean) / cells->cells->len;
    }
  }
  return cells;
}

void ms_fit_cells_free(MsFitCells *cells) {
  g_array_unref(cells->cells);
  g_free(cells);
}

guint ms_fit_cells_count(const MsFitCells *cells) {
  return cells->cells->len;
}

double ms_fit_cells_own_factor(const MsFitCells *cells) {
  const Cell *cell = cells->cells->len == 1 ? &g_array_index(cells->cells, Cell, 0) : NULL;
  return cell != NULL && g_strcmp0(cell->formula, "=inherited*") == 0 ? cell->number : 1;
}

bool ms_own_factor_fades(double before, double after) {
  return fmax(before, 1 / before) >= MARKED_FACTOR && log(after) / log(before) < 0.5;
}

static double round_off(double number, MsFitScaling scaling) {
  double unit = pow(10, floor(log10(fabs(number))) + 1 - scaling.digits);
  double units = number / unit, nearest = round(units);
  if (scaling.n_across > 0 && scaling.digits < MS_ALL_DIGITS)
    return ms_number_tidy(
        (scaling.log_factor > scaling.log_factor_across ? ceil(units) : floor(units)) * unit);
  return ms_number_tidy((scaling.rounds_far ? floor(units) + ceil(units) - nearest : nearest) *
                        unit);
}

static char *dup_scaled(const MsColumn *column, const Cell *cell, MsFitScaling scaling) {
  double number = round_off(cell->number * exp(scaling.log_factor), scaling);
  if (cell->formula == NULL && !cell->is_roll && ms_column_spec(column)->type != MS_TYPE_NUMBER)
    number = round(number);
  /* A bound may mean more than the values near it, as a `rest` of 100 does. */
  if (cell->formula == NULL && !cell->is_roll)
    number = CLAMP(number, ms_column_bounds(column).low, ms_column_bounds(column).high);
  if (number == cell->number && cell->is_as_typed)
    return g_strdup(cell->own);
  if (cell->is_roll) {
    char *shifted =
        ms_value_dup_adjusted((MsValue){.kind = MS_VALUE_ROLL, .roll = &cell->roll},
                              (MsAdjustment){'+', round(number - ms_roll_mean(&cell->roll))});
    return shifted != NULL ? shifted : g_strdup(cell->own);
  }
  char digits[MS_NUMBER_TEXT_SIZE];
  return g_strconcat(cell->formula != NULL ? cell->formula : "", ms_number_format(number, digits),
                     NULL);
}

void ms_edit_scale_cells(MsEdit *edit, const MsFitCells *cells, MsFitScaling scaling) {
  if (cells->numbers_differ && scaling.digits == 1)
    scaling.digits = 2;
  MsFitScaling across = scaling;
  across.log_factor = scaling.log_factor_across;
  across.log_factor_across = scaling.log_factor;
  for (guint i = 0; scaling.digits != MS_AS_TYPED && i < cells->cells->len; i++) {
    const Cell *cell = &g_array_index(cells->cells, Cell, i);
    g_autofree char *text =
        dup_scaled(cells->column, cell, i < scaling.n_across ? across : scaling);
    ms_edit_set(edit, cells->column, cell->row, text);
  }
}

double ms_fit_cells_value(const MsFitCells *cells) {
  double sum = 0;
  for (guint i = 0; i < cells->cells->len; i++) {
    double value;
    if (!ms_value_get_number(ms_cell_value(cells->column, g_array_index(cells->cells, Cell, i).row),
                             &value))
      return NAN;
    sum += value;
  }
  return cells->cells->len > 0 ? ms_number_tidy(sum / cells->cells->len) : NAN;
}

MsBand ms_fit_cells_extent(const MsFitCells *cells) {
  MsBand extent = {NAN, NAN};
  for (guint i = 0; i < cells->cells->len; i++) {
    double value;
    if (ms_value_get_number(ms_cell_value(cells->column, g_array_index(cells->cells, Cell, i).row),
                            &value))
      extent = (MsBand){fmin(extent.low, value), fmax(extent.high, value)};
  }
  return extent;
}

double ms_cells_mean(MsColumn *column, const GArray *rows) {
  g_autoptr(MsFitCells) cells = ms_fit_cells_new(column, rows);
  return ms_fit_cells_value(cells);
}

MsFitScaling ms_fit_cells_scaling_to(const MsFitCells *cells, double value) {
  if (!isfinite(value / cells->mean) || value == ms_fit_cells_value(cells))
    return (MsFitScaling){0, MS_AS_TYPED};
  return (MsFitScaling){log(MAX(value / cells->mean, 1e-6)), MS_ALL_DIGITS};
}
