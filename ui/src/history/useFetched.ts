import { useEffect, useState } from "react";
import { toastError } from "../controls";

/** The newest answer of `fetch`, which is asked again whenever it or `edition` is another. A burst of changes asks once. */
export function useFetched<T>(fetch: () => Promise<T>, edition: number): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(() => void fetch().then((fetched) => wanted && setValue(fetched), toastError), 60);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [fetch, edition]);
  return value;
}
