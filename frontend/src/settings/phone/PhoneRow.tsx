import { useState } from "react";
import { http } from "../../api/client";
import type { PhoneEntry } from "../../api/types";
import { useCommand } from "../../api/useCommand";
import { Badge } from "../../components/Badge";
import { Button } from "../../components/Button";
import { Confirm } from "../../components/Confirm";
import { moment } from "../../components/format";
import { Notice } from "../../components/Notice";
import { Row } from "../../components/Rows";
import { Text } from "../../components/Text";
import { phonesQuery } from "./queries";

export function PhoneRow({ phone }: { phone: PhoneEntry }) {
  const [asking, setAsking] = useState(false);
  const revoke = useCommand(
    () => http.DELETE("/ui/phones/{id}", { params: { path: { id: phone.id } } }),
    phonesQuery,
  );
  return (
    <Row
      label={
        <span className="flex flex-wrap items-center gap-x-2">
          <Text>{phone.name}</Text>
          {phone.connected ? (
            <Badge tone="good">Connected</Badge>
          ) : (
            <Badge>Last seen {moment(phone.lastSeen)}</Badge>
          )}
        </span>
      }
      about={
        <>
          Paired {moment(phone.pairedAt)} at <Text>{phone.address}</Text>
          <br />
          {phone.secure
            ? "Can answer every card, and send goals."
            : "On plain HTTP: no goals, rules, payments, logins or commands."}
        </>
      }
      below={
        phone.stranded && (
          <Notice tone="caution">
            Errand is not at that address now. The phone can connect once it is again, or you can pair it
            anew.
          </Notice>
        )
      }
    >
      <Button aria-label={`Revoke ${phone.name}`} onPress={() => setAsking(true)}>
        Revoke
      </Button>
      {asking && (
        <Confirm
          title="Revoke this phone?"
          action="Revoke"
          isPending={revoke.isPending}
          error={revoke.error}
          onConfirm={() => revoke.mutate()}
          onClose={() => setAsking(false)}
        >
          <Text>{phone.name}</Text> is cut off at once. To use it again, you scan a new code.
        </Confirm>
      )}
    </Row>
  );
}
