import { useCallback } from "../vendor/preact/hooks.js";
import { useApi } from "./api.js";
import { Button } from "./controls.js";
import { EmptyState, renderResource } from "./feedback.js";
import { useResource } from "./hooks.js";
import { h } from "./hyperscript.js";
import { t } from "./i18n.js";

/**
 * @template Item
 * @typedef {[heading: string, renderCell: (item: Item) => Child]} Column
 */
/**
 * @template Item
 * @typedef {import("./hooks.js").Resource<{items: Item[], next?: string | null}> & {loadMore: () => Promise<void>}} PagedList
 */

/**
 * @template Item
 * @param {{columns: Column<Item>[], items: readonly Item[], getKey: (item: Item) => string | number}} props
 */
export function Table({ columns, items, getKey }) {
  const rows = items.map((item) =>
    h(
      "tr",
      { key: getKey(item) },
      columns.map(([heading, renderCell]) => h("td", { "data-label": heading }, renderCell(item))),
    ),
  );
  const headings = columns.map(([heading]) => h("th", { scope: "col" }, heading));
  return h("table", h("thead", h("tr", headings)), h("tbody", rows));
}

/**
 * Loads a cursor-paginated list. `loadMore` appends the next page.
 * @template {"GET /sessions" | "GET /invitations" | "GET /reviews"} Name
 * @param {Name} route
 * @param {Http.Routes[Name]["query"]} query
 */
export function usePagedList(route, query) {
  const api = useApi();
  const queryJson = JSON.stringify(query);
  const loadPage = useCallback(
    (/** @type {string | null | undefined} */ cursor = undefined) =>
      api.requestJson(route, { query: { ...JSON.parse(queryJson), cursor } }),
    [api, route, queryJson],
  );
  const resource = useResource(loadPage);
  const loadMore = async () => {
    if (!resource.data?.next) return;
    const page = await loadPage(resource.data.next);
    resource.setData({ ...page, items: [...resource.data.items, ...page.items] });
  };
  return { ...resource, loadMore };
}

/**
 * @template Item
 * @param {object} props
 * @param {Pick<PagedList<Item>, "data" | "error" | "loadMore">} props.list
 * @param {Column<Item>[]} props.columns
 * @param {(item: Item) => string | number} props.getKey
 */
export const PagedTable = ({ list, columns, getKey }) =>
  h(
    ".stack",
    renderResource(list, ({ items, next }) => [
      items.length ? h(Table, { columns, items, getKey }) : h(EmptyState, {}, t("Nothing found.", "没有找到记录。")),
      next && h(Button, { onClick: list.loadMore }, t("Show more", "显示更多")),
    ]),
  );
