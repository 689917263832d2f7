package fltool.recorder.instrument;

import fltool.recorder.frameworks.Hook;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Makes the methods that {@link Hook} names report their receiver and first two arguments, which must be objects. */
final class HookInserter extends ClassVisitor {
    private static final int PASSED_ARGUMENTS = 2;

    private String className;
    private int classVersion;

    HookInserter(ClassVisitor next) {
        super(Opcodes.ASM9, next);
    }

    @Override
    public void visit(int version, int access, String name, String signature, String parent, String[] interfaces) {
        className = name;
        classVersion = version;
        super.visit(version, access, name, signature, parent, interfaces);
    }

    @Override
    public MethodVisitor visitMethod(int access, String name, String descriptor, String signature, String[] thrown) {
        MethodVisitor next = super.visitMethod(access, name, descriptor, signature, thrown);
        final Hook entry = Hook.find(className, name + descriptor, false);
        final Hook exit = Hook.find(className, name + descriptor, true);
        if (entry == null || (access & Opcodes.ACC_STATIC) != 0) {
            return next;
        }
        final int arguments = Type.getArgumentCount(descriptor);
        return new Bracket(next, classVersion, exit == null ? new Object[0] : locals(descriptor)) {
            @Override
            void onEntry() {
                call(mv, entry, arguments);
            }

            @Override
            void onExit(boolean threw) {
                call(mv, exit, arguments);
            }
        };
    }

    private Object[] locals(String descriptor) {
        Type[] arguments = Type.getArgumentTypes(descriptor);
        Object[] locals = new Object[1 + arguments.length];
        locals[0] = className;
        for (int at = 0; at < arguments.length; at++) {
            locals[at + 1] = arguments[at].getInternalName();
        }
        return locals;
    }

    private static void call(MethodVisitor code, Hook hook, int arguments) {
        if (hook == null) {
            return;
        }
        code.visitIntInsn(Opcodes.BIPUSH, hook.ordinal());
        for (int slot = 0; slot <= PASSED_ARGUMENTS; slot++) {
            if (slot <= arguments) {
                code.visitVarInsn(Opcodes.ALOAD, slot);
            } else {
                code.visitInsn(Opcodes.ACONST_NULL);
            }
        }
        String descriptor = "(ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)V";
        code.visitMethodInsn(Opcodes.INVOKESTATIC, "java/fltool/Hooks", "hook", descriptor, false);
    }
}
