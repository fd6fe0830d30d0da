import { useQuery } from "@tanstack/react-query";
import { Loaded } from "../../components/Loaded";
import { Notice } from "../../components/Notice";
import { Group } from "../../components/Rows";
import { OwnRoute } from "./OwnRoute";
import { Pairing } from "./Pairing";
import { PhoneRow } from "./PhoneRow";
import { phonesQuery } from "./queries";

export function PhonePane() {
  return (
    <Loaded query={useQuery(phonesQuery)}>
      {(status) => (
        <>
          {status.problem && <Notice tone="caution">{status.problem}</Notice>}
          <div className="panel">
            <Pairing status={status} />
          </div>
          {status.phones.length > 0 && (
            <Group
              title="Paired phones"
              about={
                status.listening ? `Errand listens on port ${status.port} while any is paired.` : undefined
              }
            >
              {status.phones.map((phone) => (
                <PhoneRow key={phone.id} phone={phone} />
              ))}
            </Group>
          )}
          <OwnRoute status={status} />
        </>
      )}
    </Loaded>
  );
}
