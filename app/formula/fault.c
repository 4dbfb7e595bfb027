/* What formulas say to people: faults, and help on functions. */
#include "base/name.h"
#include "formula/formula.h"

#include <glib/gi18n.h>
#include <string.h>

const MsFunctionHelp *ms_formula_functions(void) {
  static const MsFunctionHelp functions[] = {
      {"if", "if(condition, then, otherwise)", N_("One of two values, chosen by a condition")},
      {"ifs", "ifs(condition, result, …)", N_("The result of the first condition that holds")},
      {"switch", "switch(value, case, result, …, otherwise)",
       N_("The result of the first case that equals the value")},
      {"choose", "choose(number, first, second, …)", N_("The value at that place, from 1")},
      {"iferror", "iferror(value, otherwise)", N_("The value, unless it fails or is empty")},
      {"min", "min(a, b, …)", N_("The smallest of the numbers")},
      {"max", "max(a, b, …)", N_("The largest of the numbers")},
      {"sum", "sum(a, b, …)", N_("The numbers added up")},
      {"average", "average(a, b, …)", N_("The mean of the numbers")},
      {"clamp", "clamp(value, low, high)", N_("The value, kept between two limits")},
      {"floor", "floor(value, step)", N_("The value rounded down")},
      {"ceil", "ceil(value, step)", N_("The value rounded up")},
      {"ceiling", "ceiling(value, step)", N_("The value rounded up")},
      {"int", "int(value)", N_("The value rounded down")},
      {"round", "round(value, digits)", N_("The nearest whole number, or that many decimals")},
      {"roundup", "roundup(value, digits)", N_("The value rounded away from zero")},
      {"rounddown", "rounddown(value, digits)", N_("The value rounded toward zero")},
      {"trunc", "trunc(value, digits)", N_("The value rounded toward zero")},
      {"mround", "mround(value, step)", N_("The nearest multiple of the step")},
      {"mod", "mod(value, divisor)", N_("The remainder, with the divisor’s sign")},
      {"abs", "abs(value)", N_("The value without its sign")},
      {"sign", "sign(value)", N_("1 above zero, -1 below it, and else 0")},
      {"sqrt", "sqrt(value)", N_("The square root")},
      {"power", "power(base, exponent)", N_("The base to the power of the exponent")},
      {"exp", "exp(value)", N_("e to the power of the value")},
      {"ln", "ln(value)", N_("The natural logarithm")},
      {"log", "log(value, base)", N_("The logarithm, to base 10 unless another is given")},
      {"log10", "log10(value)", N_("The logarithm to base 10")},
      {"lookup", "lookup(\"table\", row, column)", N_("A cell of any table")},
      {"tier", "tier(\"table\", value, column)",
       N_("A cell of the row named by the highest number that the value reaches")},
      {"countif", "countif(\"table\", \"column\", value)", N_("How many rows have that value")},
      {"sumif", "sumif(\"table\", \"column\", value, \"column to add\")",
       N_("A column added up over the rows that have that value")},
      {"roll", "roll(low, high)", N_("A random whole number in fights, and its mean in the sheet")},
      {"chance", "chance(percent)", N_("In a rule: true that share of the time")},
      {"stacks", "stacks(unit, \"status\")",
       N_("In a rule: a unit’s stacks of a status, or 0 without it")},
      {NULL},
  };
  return functions;
}

static char *describe_unknown_function(const char *name) {
  g_autoptr(MsNearest) nearest = ms_nearest_new(name);
  for (const MsFunctionHelp *function = ms_formula_functions(); function->name; function++)
    ms_nearest_offer(nearest, function->name);
  if (ms_nearest_result(nearest))
    return g_strdup_printf(_("There is no function “%s”, but there is “%s”"), name,
                           ms_nearest_result(nearest));
  return g_strdup_printf(_("There is no function “%s”"), name);
}

static char *dup_culprit(const MsFault *fault, const char *text) {
  const char *start = text + fault->start;
  gsize length = fault->end - fault->start;
  if (length >= 2 && *start == '"' && memchr(start + 1, '"', length - 1) == start + length - 1)
    return g_strndup(start + 1, length - 2);
  return g_strndup(start, length);
}

static char *describe(const MsFault *fault, const char *text) {
  if (fault->reason)
    return g_strdup(_(fault->reason));
  bool has_subject = fault->kind >= MS_FAULT_NO_ROW && fault->kind <= MS_FAULT_NO_COLUMN;
  g_autofree char *culprit =
      has_subject ? ms_value_dup_text(fault->subject) : dup_culprit(fault, text);
  switch (fault->kind) {
  case MS_FAULT_UNKNOWN_FUNCTION:
    return describe_unknown_function(culprit);
  case MS_FAULT_UNKNOWN_NAME:
    if (g_regex_match_simple("^([A-Z]{1,2}|[a-z])[1-9][0-9]*$", culprit, 0, 0))
      return g_strdup_printf(
          _("There is no column “%s”. A formula names its row’s columns, as in =level*2"), culprit);
    return g_strdup_printf(_("There is no column “%s”"), culprit);
  case MS_FAULT_UNKNOWN_TABLE:
    return g_strdup_printf(_("There is no table “%s”"), culprit);
  case MS_FAULT_INPUT:
    return g_strdup_printf(_("“%s” has a problem of its own"), culprit);
  case MS_FAULT_EMPTY:
    return g_strdup_printf(_("“%s” is empty"), culprit);
  case MS_FAULT_TYPE:
    return g_strdup_printf(_("“%s” is not a number"), culprit);
  case MS_FAULT_DIVISION:
    return g_strdup(_("Division by zero"));
  case MS_FAULT_RANGE:
    return g_strdup(_("The result is too large, or is not a real number"));
  case MS_FAULT_NO_ROW:
    return g_strdup_printf(_("The table looked up has no row “%s”"), culprit);
  case MS_FAULT_NO_TIER:
    return g_strdup_printf(_("The table has no tier that starts at %s or below"), culprit);
  case MS_FAULT_NO_COLUMN:
    return g_strdup_printf(_("The table looked up has no column “%s”"), culprit);
  case MS_FAULT_TOO_DEEP:
    return g_strdup(_("More than 2,000 formulas wait for one another"));
  default:
    return g_strdup(_("The formula cannot be read"));
  }
}

char *ms_fault_dup_message(const MsFault *fault, const char *text) {
  g_autofree char *cause = describe(fault, text);
  /* Translators: a cause such as "Division by zero", and its place in a formula. */
  return g_strdup_printf(_("%s (at character %ld)."), cause, g_utf8_strlen(text, fault->start) + 1);
}
