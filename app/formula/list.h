/* Lists of names. Their items live in a pool, or are borrowed from what they were made of. */
#pragma once

#include "formula/value.h"

/* Reads "a; b". Each item is cleaned as a name is, and blank ones are left out. */
MsValue ms_list_parse(const char *text, MsPool *pool);

/* `left` with the items of `right` added or removed. Each is a list, a text or empty. */
MsValue ms_list_combine(MsPool *pool, MsValue left, MsValue right, bool add);
