import { queryOptions } from "@tanstack/react-query";
import { body, http } from "../../api/client";

export const phonesQuery = queryOptions({
  queryKey: ["phones"],
  queryFn: () => body(http.GET("/ui/phones")),
});
