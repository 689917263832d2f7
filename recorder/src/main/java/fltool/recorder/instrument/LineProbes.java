package fltool.recorder.instrument;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Puts a probe before the first instruction of each line, so a line that throws still counts. A probe is a call with no
 * branch, which leaves the method's stack map frames valid.
 */
final class LineProbes extends MethodVisitor {
    private static final List<String> NEVER_CALL_BACK = Arrays.asList(
            "java/lang/Math",
            "java/lang/StrictMath",
            "java/lang/Double",
            "java/lang/Float",
            "java/lang/Long",
            "java/lang/Integer",
            "java/lang/Character");

    private final ProbeInserter numbering;
    private final boolean isTest;
    private final Map<Integer, Integer> idOfLine = new HashMap<>();
    /** For each label and line so far, how many calls came before it. Only a call can move the clock. */
    private final Map<Object, Integer> callsBefore = new HashMap<>();

    private final List<Integer> startingLines = new ArrayList<>();
    /** Frames name an unconstructed object by the label of its NEW, and a probe may come between the two. */
    private final Map<Label, Label> labelsOfNew = new HashMap<>();

    private Label labelHere;
    private int slot;
    private int calls;
    private boolean justChecked;

    LineProbes(MethodVisitor next, ProbeInserter numbering, boolean isTest) {
        super(Opcodes.ASM9, next);
        this.numbering = numbering;
        this.isTest = isTest;
    }

    @Override
    public void visitLabel(Label label) {
        labelHere = label;
        callsBefore.put(label, calls);
        justChecked = false;
        super.visitLabel(label);
    }

    @Override
    public void visitLineNumber(int line, Label start) {
        if (line > 0) {
            startingLines.add(line);
        }
        super.visitLineNumber(line, start);
    }

    @Override
    public void visitFrame(int type, int localCount, Object[] locals, int stackCount, Object[] stack) {
        super.visitFrame(type, localCount, relabelled(locals, localCount), stackCount, relabelled(stack, stackCount));
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
        super.visitMaxs(maxStack + 1, maxLocals);
    }

    @Override
    public void visitTypeInsn(int opcode, String type) {
        Label label = labelHere;
        probeIfLineStarts();
        if (opcode == Opcodes.NEW && label != null) {
            super.visitLabel(labelOfNew(label));
        }
        super.visitTypeInsn(opcode, type);
    }

    @Override
    public void visitInsn(int opcode) {
        probeIfLineStarts();
        super.visitInsn(opcode);
    }

    @Override
    public void visitIntInsn(int opcode, int operand) {
        probeIfLineStarts();
        super.visitIntInsn(opcode, operand);
    }

    @Override
    public void visitVarInsn(int opcode, int variable) {
        probeIfLineStarts();
        super.visitVarInsn(opcode, variable);
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        probeIfLineStarts();
        super.visitFieldInsn(opcode, owner, name, descriptor);
    }

    @Override
    public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
        probeIfLineStarts();
        super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
        if (!NEVER_CALL_BACK.contains(owner)) {
            countCall();
        }
    }

    @Override
    public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
        probeIfLineStarts();
        super.visitInvokeDynamicInsn(name, descriptor, bootstrap, arguments);
        countCall();
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        probeIfLineStarts();
        checkIfCallsSince(target);
        super.visitJumpInsn(opcode, target);
    }

    @Override
    public void visitLdcInsn(Object value) {
        probeIfLineStarts();
        super.visitLdcInsn(value);
    }

    @Override
    public void visitIincInsn(int variable, int increment) {
        probeIfLineStarts();
        super.visitIincInsn(variable, increment);
    }

    @Override
    public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... targets) {
        probeIfLineStarts();
        super.visitTableSwitchInsn(min, max, otherwise, targets);
    }

    @Override
    public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
        probeIfLineStarts();
        super.visitLookupSwitchInsn(otherwise, keys, targets);
    }

    @Override
    public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
        probeIfLineStarts();
        super.visitMultiANewArrayInsn(descriptor, dimensions);
    }

    private void probeIfLineStarts() {
        labelHere = null;
        for (int at = 0; at < startingLines.size(); at++) {
            Integer line = startingLines.get(at);
            boolean isFirst = idOfLine.isEmpty();
            if (isFirst) {
                slot = numbering.nextId(0);
            }
            if (!idOfLine.containsKey(line)) {
                idOfLine.put(line, numbering.nextId(line));
            }
            checkIfCallsSince(line);
            callsBefore.put(line, calls);
            call(isTest ? "testLine" : isFirst ? "firstLine" : "line", idOfLine.get(line));
        }
        startingLines.clear();
    }

    /** On the way back to a label or a line, whose time is about to be overwritten. */
    private void checkIfCallsSince(Object place) {
        if (!isTest && !justChecked && !idOfLine.isEmpty() && callsBefore.getOrDefault(place, calls) < calls) {
            call("check", slot);
            justChecked = true;
        }
    }

    private void countCall() {
        calls++;
        justChecked = false;
    }

    private void call(String probe, int id) {
        if (id <= Short.MAX_VALUE) {
            super.visitIntInsn(Opcodes.SIPUSH, id);
        } else {
            super.visitLdcInsn(id);
        }
        super.visitMethodInsn(Opcodes.INVOKESTATIC, Transformer.PROBES, probe, "(I)V", false);
    }

    private Object[] relabelled(Object[] types, int count) {
        Object[] result = new Object[count];
        for (int at = 0; at < count; at++) {
            result[at] = types[at] instanceof Label ? labelOfNew((Label) types[at]) : types[at];
        }
        return result;
    }

    private Label labelOfNew(Label original) {
        Label moved = labelsOfNew.get(original);
        if (moved == null) {
            moved = new Label();
            labelsOfNew.put(original, moved);
        }
        return moved;
    }
}
