import type { TadaDocumentNode } from 'gql.tada';
import { useState, type ReactNode } from 'react';
import { useAction, type Payload } from '../client/hooks.js';
import { CategoryPicker, isAssignable, type PickedCategory } from './category-picker.js';
import { Dialog } from './dialog.js';
import type { FormValues } from './form.js';

interface ActionDialogProps<Data, Input> {
  /** The text of the dialog's own button. The button that opens the dialog adds dots to it. */
  readonly verb: string;
  readonly title: string;
  readonly mutation: TadaDocumentNode<Data, { input: Input }>;
  readonly inputOf: (values: FormValues) => NoInfer<Input>;
  readonly onDone?: (payload: Data[keyof Data]) => void;
  readonly isDangerous?: boolean;
  readonly isIncomplete?: boolean;
  readonly children: ReactNode;
}

/** A button that opens a dialog, which sends one mutation. */
export function ActionDialog<Data extends Record<string, Payload>, Input>({
  verb,
  mutation,
  inputOf,
  onDone,
  ...dialog
}: ActionDialogProps<Data, Input>) {
  const [isOpen, setIsOpen] = useState(false);
  const action = useAction(mutation, (payload) => {
    setIsOpen(false);
    onDone?.(payload);
  });
  function open(): void {
    action.reset();
    setIsOpen(true);
  }
  return (
    <>
      <button type="button" onClick={open}>
        {verb}…
      </button>
      {isOpen && (
        <Dialog
          {...dialog}
          submit={verb}
          action={action}
          onSubmit={(values) => action.mutate(inputOf(values))}
          onClose={() => setIsOpen(false)}
        />
      )}
    </>
  );
}

type RefileProps<Data, Input> = Pick<ActionDialogProps<Data, Input>, 'mutation' | 'onDone' | 'children'> & {
  readonly taxonomy: string;
  readonly inputOf: (category: PickedCategory) => NoInfer<Input>;
};

/** Asks for the category to file a document or a listing under. */
export function RefileDialog<Data extends Record<string, Payload>, Input>({
  taxonomy,
  inputOf,
  children,
  ...dialog
}: RefileProps<Data, Input>) {
  const [category, setCategory] = useState<PickedCategory | null>(null);
  return (
    <ActionDialog
      {...dialog}
      verb="Refile"
      title="Choose another category"
      isIncomplete={!category}
      inputOf={() => inputOf(category as PickedCategory)}
    >
      {children}
      <CategoryPicker
        label="Category"
        taxonomy={taxonomy}
        initial={category}
        accepts={isAssignable}
        onPick={setCategory}
      />
    </ActionDialog>
  );
}
