import { create } from "zustand";

export type HistoryTab = "steps" | "cell" | "recipes";

export const useHistoryTab = create<HistoryTab>(() => "steps");
