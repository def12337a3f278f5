/* What is generated from the settings tables, so that it cannot fall behind them. */
#pragma once

/* Both are for the caller to free. */
char *manual_reference(void); /* Markdown */
char *manual_schema(void);    /* JSON Schema, draft 7 */
