import { memo, type ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { request } from "../backend";
import { confirm } from "../controls";
import { useDocument } from "../shell/document";
import styles from "./Markdown.module.css";
import { RangeLink } from "./RangeLink";
import { type MarkdownNode, markReferences, type Reference } from "./references";

/** An address could carry cell contents away, so it opens only in the browser, after the user has seen all of it. */
function WebLink({ href = "", children }: { href?: string; children?: ReactNode }) {
  async function open() {
    const choices = [{ value: "open", label: "Open in browser" }];
    if (await confirm({ title: "Open this link?", message: href, choices })) {
      await request("window.open_link", { url: href });
    }
  }
  if (!/^https?:\/\//i.test(href)) return children;
  return (
    <button type="button" className={styles.link} title={href} onClick={() => void open()}>
      {children}
    </button>
  );
}

const COMPONENTS: Components = {
  a: WebLink,
  img: ({ alt }) => alt,
  table: ({ children }) => (
    <div className={styles.table} tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
  data({ value, children }) {
    const { sheet, area } = JSON.parse(String(value)) as Reference;
    return (
      <RangeLink sheet={sheet} area={area}>
        {children}
      </RangeLink>
    );
  },
};

/** A model's text. It holds no HTML and loads nothing. References that name no sheet mean `sheet`. */
export const Markdown = memo(function Markdown({ text, sheet }: { text: string; sheet: number | null }) {
  const links = () => (tree: MarkdownNode) => markReferences(tree, useDocument.getState().sheets, sheet);
  return (
    <div className={`${styles.markdown} selectable`} dir="auto">
      <ReactMarkdown remarkPlugins={[[remarkGfm, { singleTilde: false }], links]} components={COMPONENTS}>
        {text}
      </ReactMarkdown>
    </div>
  );
});
