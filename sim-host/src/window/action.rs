//! What the window can be asked to do. Each action's button and key come from one table, so the
//! button always shows the key that works.

use egui::{Button, Event, Key, KeyboardShortcut, Modifiers, RichText};

use super::tool::Tool;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play,
    Step,
    StepBack,
    Clear,
    Restart,
    Slower,
    Faster,
    Undo,
    Redo,
    Copy,
    Paste,
    Use(Tool),
    Rotate,
    Flip,
    Fit,
    Pan(i8, i8),
    Open,
    Save,
    FromBytes,
    WriteList,
    Export,
    Gallery,
    Escape,
    Quit,
}

const PLAIN: Modifiers = Modifiers::NONE;
const COMMAND: Modifiers = Modifiers::COMMAND;

/// Redo comes before undo, since egui ignores a Shift that a shortcut does not ask for.
const ACTIONS: [(Action, &str, Modifiers, Key); 29] = [
    (Action::Play, "Play", PLAIN, Key::Enter),
    (Action::Step, "Step", PLAIN, Key::Space),
    (Action::StepBack, "Back", PLAIN, Key::B),
    (Action::Clear, "Clear", PLAIN, Key::R),
    (Action::Restart, "New start", PLAIN, Key::N),
    (Action::Slower, "Slower", PLAIN, Key::OpenBracket),
    (Action::Faster, "Faster", PLAIN, Key::CloseBracket),
    (Action::Redo, "Redo", COMMAND, Key::Y),
    (Action::Redo, "Redo", COMMAND.plus(Modifiers::SHIFT), Key::Z),
    (Action::Undo, "Undo", COMMAND, Key::Z),
    (Action::Copy, "Copy", COMMAND, Key::C),
    (Action::Paste, "Paste", COMMAND, Key::V),
    (Action::Use(Tool::Draw), "Draw", PLAIN, Key::D),
    (Action::Use(Tool::Rectangle), "Rectangle", PLAIN, Key::X),
    (Action::Use(Tool::Select), "Select", PLAIN, Key::S),
    (Action::Use(Tool::Ant), "Add ants", PLAIN, Key::A),
    (Action::Rotate, "Rotate", PLAIN, Key::T),
    (Action::Flip, "Flip", PLAIN, Key::F),
    (Action::Fit, "Fit", PLAIN, Key::Num0),
    (Action::Pan(-1, 0), "Pan left", PLAIN, Key::ArrowLeft),
    (Action::Pan(1, 0), "Pan right", PLAIN, Key::ArrowRight),
    (Action::Pan(0, -1), "Pan up", PLAIN, Key::ArrowUp),
    (Action::Pan(0, 1), "Pan down", PLAIN, Key::ArrowDown),
    (Action::Open, "Open…", COMMAND, Key::O),
    (Action::Save, "Save…", COMMAND, Key::S),
    (Action::FromBytes, "Start from any file's bytes…", COMMAND, Key::B),
    (Action::Export, "Export GIF or PNG frames…", COMMAND, Key::E),
    (Action::WriteList, "Write out.txt", PLAIN, Key::E),
    (Action::Gallery, "Gallery of neighbouring rules", PLAIN, Key::G),
];

impl Action {
    fn label_and_key(self) -> (&'static str, KeyboardShortcut) {
        let found = ACTIONS.iter().find(|(action, ..)| *action == self);
        found.map_or(
            ("Quit", KeyboardShortcut::new(PLAIN, Key::Escape)),
            |&(_, label, modifiers, key)| (label, KeyboardShortcut::new(modifiers, key)),
        )
    }

    fn opens_dialog(self) -> bool {
        matches!(self, Self::Open | Self::Save | Self::FromBytes | Self::Export)
    }

    pub fn button(self, ui: &egui::Ui) -> Button<'static> {
        self.button_labelled(ui, self.label_and_key().0)
    }

    pub fn button_labelled(self, ui: &egui::Ui, label: &'static str) -> Button<'static> {
        let shortcut = self.label_and_key().1;
        let key = match shortcut.logical_key {
            Key::OpenBracket | Key::CloseBracket => {
                shortcut.logical_key.symbol_or_name().to_owned()
            }
            Key::Escape => "Esc".to_owned(),
            _ => shortcut.format(&egui::ModifierNames::NAMES, ui.ctx().os().is_mac()),
        };
        Button::new(label).shortcut_text(RichText::new(key).size(11.0))
    }
}

/// The actions asked for during a frame.
#[derive(Debug, Default)]
pub struct Actions(pub Vec<Action>);

impl Actions {
    pub fn button(&mut self, ui: &mut egui::Ui, action: Action) {
        self.add(ui, action, true, action.button(ui));
    }

    pub fn add(&mut self, ui: &mut egui::Ui, action: Action, enabled: bool, button: Button<'_>) {
        if ui.add_enabled(enabled, button).clicked() {
            self.0.push(action);
        }
    }

    /// Takes shortcuts out of the input, so that a button with focus does not act on them too.
    /// Returns any text that was pasted.
    pub fn take_keys(&mut self, ctx: &egui::Context) -> Option<String> {
        let mut pasted = None;
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                // After a busy spell, a file's name may arrive along with the key that asks for one.
                if self.0.iter().any(|action| action.opens_dialog()) {
                    return true;
                }
                match *event {
                    Event::Copy => self.0.push(Action::Copy),
                    Event::Paste(ref text) => pasted = Some(text.clone()),
                    Event::Key { key, modifiers, pressed: true, repeat, .. } => {
                        let found = ACTIONS
                            .iter()
                            .find(|entry| entry.3 == key && modifiers.matches_logically(entry.2));
                        let Some(&(action, ..)) = found else { return true };
                        let repeats = matches!(
                            action,
                            Action::Step
                                | Action::StepBack
                                | Action::Pan(..)
                                | Action::Undo
                                | Action::Redo
                        );
                        self.0.extend((repeats || !repeat).then_some(action));
                    }
                    _ => return true,
                }
                false
            });
        });
        if self.0.iter().any(|action| matches!(action, Action::Pan(..))) {
            ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
        pasted
    }
}
