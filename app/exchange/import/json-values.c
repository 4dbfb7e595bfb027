#include "exchange/import/json-values.h"

#include "exchange/json-writer.h"
#include "formula/number.h"

bool ms_json_append_scalar(GString *text, const json_t *value) {
  char number[MS_NUMBER_TEXT_SIZE];
  if (json_is_string(value))
    g_string_append(text, json_string_value(value));
  else if (json_is_integer(value))
    g_string_append_printf(text, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
  else if (json_is_real(value))
    g_string_append(text, ms_number_format(json_real_value(value), number));
  else if (json_is_boolean(value))
    g_string_append(text, json_is_true(value) ? "true" : "false");
  else
    return false;
  return true;
}
